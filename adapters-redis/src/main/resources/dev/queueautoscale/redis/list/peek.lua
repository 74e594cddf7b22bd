-- Looks at one list without changing it.
-- ARGV: the index of its head (0 or -1), how far to search, the longest payload to return,
--       and the newest and the oldest payload of the previous look ('' for none).
-- Returns: the length, how far each of the two lies from its own end (-1 if not found),
--          and the newest and the oldest payload now ('' if too long).
local key, head, reach, longest = KEYS[1], tonumber(ARGV[1]), ARGV[2], tonumber(ARGV[3])
local tail = -1 - head
local length = redis.call('LLEN', key)

local function distance(payload, from)
  local index = payload ~= '' and redis.call('LPOS', key, payload, 'RANK', from == 0 and 1 or -1, 'MAXLEN', reach)
  if not index then return -1 end
  return from == 0 and index or length - 1 - index
end

local function marker(at)
  local payload = redis.call('LINDEX', key, at)
  return payload and #payload <= longest and payload or ''
end

local newest = distance(ARGV[4], tail)
return {length, newest, newest < 0 and distance(ARGV[5], head) or -1, marker(tail), marker(head)}
