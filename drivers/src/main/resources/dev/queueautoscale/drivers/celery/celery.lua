-- keys: the list of each priority. arguments: the markers of each.
-- Returns for each list what follow does, and the ETA ('' for none) of its first jobs.
local MOST_INSPECTED, MOST_BYTES = 100, 1048576

local function read_queue(keys, arguments)
  local lists, bytes = {}, 0
  if call('EXISTS', unpack(keys)) == 0 then return lists end
  for i, key in ipairs(keys) do
    local list, etas = follow(key, -1, arguments[2 * i - 1], arguments[2 * i]), {}
    while #etas < math.min(list[1], MOST_INSPECTED) and (bytes < MOST_BYTES or #etas == 0) do
      local message = call('LINDEX', key, -1 - #etas)
      bytes = bytes + #message
      etas[#etas + 1] = string.match(message, '"eta": ?"([%d:.TZ+-]+)"') or ''
    end
    lists[i] = {list, etas}
  end
  return lists
end
