-- Comes before each script that reads queues. None of them writes.
local call = redis.call

-- How many places a payload is searched for, as ListFollower knows, and the longest one returned.
local REACH, LONGEST = 10000, 262144

-- Looks at a list whose head is index 0 or -1, given the newest and the oldest payload of the last
-- read ('' for none). Returns its length, how far each of the two now lies from its own end (-1 if
-- not found), and the newest and the oldest payload now ('' if too long). Or just {0}.
local function follow(key, head, newest, oldest)
  local length, tail = call('LLEN', key), -1 - head
  if length == 0 then return {0} end
  local function distance(payload, from)
    local index = payload ~= '' and call('LPOS', key, payload, 'RANK', from == 0 and 1 or -1, 'MAXLEN', REACH)
    if not index then return -1 end
    return from == 0 and index or length - 1 - index
  end
  local function marker(at)
    local payload = call('LINDEX', key, at)
    return #payload <= LONGEST and payload or ''
  end
  local moved = distance(newest, tail)
  return {length, moved, moved < 0 and distance(oldest, head) or -1, marker(tail), marker(head)}
end

-- Splits a sorted set at a score: how many lie at or before it, the lowest score, how many after
-- it, and the lowest of those. A score is '' if there is none.
local function split(key, at)
  local size = call('ZCARD', key)
  if size == 0 then return {0, '', 0, ''} end
  local due = call('ZCOUNT', key, '-inf', at)
  local function score(rank) return call('ZRANGE', key, rank, rank, 'WITHSCORES')[2] or '' end
  return {due, due > 0 and score(0) or '', size - due, score(due)}
end

local function decode(text)
  local ok, value = pcall(cjson.decode, text or '')
  return ok and type(value) == 'table' and value or {}
end
