-- Returns 1 for each of the KEYS whose next entry is a task, and else 0, for as many as it has time
-- for. Results and events are messages too, and a worker would throw them away.
local verdicts = {}
for i, key in ipairs(KEYS) do
  if not spare() then break end
  local message = redis.pcall('LINDEX', key, -1)
  message = type(message) == 'string' and ends(paid(message)) or ''
  -- Protocol 1 names the task only in its body, whose base64 then starts like this.
  local task = field(message, 'task') ~= '' or string.find(message, '"eyJ0YXNrIjo', 1, true)
  verdicts[i] = task and field(message, 'delivery_tag') ~= '' and 1 or 0
end
return verdicts
