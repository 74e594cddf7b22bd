-- keys: the list of each priority. arguments: what is known of each, and which to start with.
-- Returns for each list what follow does, and after a look the ETA ('' for none) of its first tasks,
-- and those of them that were retried.
local MOST_INSPECTED = 100

local function read_queue(keys, arguments)
  local lists = {}
  if call('EXISTS', unpack(keys)) == 0 then return lists end
  -- Huge tasks leave time for only one list, so they take turns.
  for turn = 1, #keys do
    local i = (turn + arguments[#keys + 1]) % #keys + 1
    local list, task = follow(keys[i], -1, arguments[i])
    local etas, again = {}, {}
    while task and #etas < math.min(list[1], MOST_INSPECTED) and (spare() or #etas == 0) do
      local json = ends(task(#etas))
      etas[#etas + 1] = field(json, 'eta')
      retried(json, again)
    end
    lists[i] = {list, etas, again}
  end
  return lists
end
