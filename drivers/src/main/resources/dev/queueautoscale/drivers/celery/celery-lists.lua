-- Returns those of the KEYS whose next entry is one of Celery's messages.
local found = {}
for _, key in ipairs(KEYS) do
  local message = redis.pcall('LINDEX', key, -1)
  if type(message) == 'string' and string.find(message, '"delivery_tag"', 1, true) then found[#found + 1] = key end
end
return found
