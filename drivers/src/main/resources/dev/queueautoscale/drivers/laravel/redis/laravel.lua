-- keys: the list, :delayed and :reserved, once for each name that the queue may have.
-- arguments: the time, and the list's markers.
local function read_queue(keys, arguments)
  for i = 1, #keys, 3 do
    if call('EXISTS', keys[i], keys[i + 1], keys[i + 2]) > 0 then
      return {follow(keys[i], 0, arguments[2], arguments[3]), split(keys[i + 1], arguments[1]), split(keys[i + 2], arguments[1])}
    end
  end
  return {}
end
