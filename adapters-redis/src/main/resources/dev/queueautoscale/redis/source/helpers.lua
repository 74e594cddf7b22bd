-- Comes before each script that reads queues. None of them writes.
-- Redis serves nobody else while a script runs, and a look at a job copies all of it. So work is
-- counted in bytes, of which a million take about 2 ms, and jobs are looked at one at a time.
local CALL, LOOK, FIELD, MOST = 600, 2000, 1000, 1000000
local spent, limit, thorough = 0, MOST, true

local function call(...)
  spent = spent + CALL
  return redis.call(...)
end

local function paid(payload)
  spent = spent + LOOK + #payload
  return payload
end

local function spare() return spent < limit end

-- A job of a sorted set, and its score.
local function ranked(key, rank)
  local entry = call('ZRANGE', key, rank, rank, 'WITHSCORES')
  return paid(entry[1]), entry[2]
end

-- Splits a sorted set of ids at a score: how many lie at or before it, the lowest score, how many
-- after it, and the lowest of those. A score is '' if there is none.
local function split(key, at)
  local size = call('ZCARD', key)
  if size == 0 then return {0, '', 0, ''} end
  local due = call('ZCOUNT', key, '-inf', at)
  local function score(rank) return call('ZRANGE', key, rank, rank, 'WITHSCORES')[2] or '' end
  return {due, due > 0 and score(0) or '', size - due, score(due)}
end

-- The id and the fields of a stream's first entry after an id, or of its last entry. Or nothing.
local function entry_after(key, id)
  local time, sequence = string.match(id or '', '(%d+)-(%d+)')
  local page = id and call('XRANGE', key, string.format('%s-%.0f', time, sequence + 1), '+', 'COUNT', 1)
    or call('XREVRANGE', key, '+', '-', 'COUNT', 1)
  if not page[1] then return nil end
  local fields, flat = {}, page[1][2]
  spent = spent + LOOK
  for i = 1, #flat, 2 do
    fields[flat[i]] = flat[i + 1]
    spent = spent + CALL + #flat[i + 1]
  end
  return page[1][1], fields
end

local function decode(text)
  spent = spent + 4 * #(text or '')
  local ok, value = pcall(cjson.decode, text or '')
  return ok and type(value) == 'table' and value or {}
end

-- A job's JSON without the middle of its arguments. Frameworks keep their own fields at either end.
local function ends(json)
  return #json <= 20000 and json or string.sub(json, 1, 2000) .. string.sub(json, -18000)
end

-- The text or number that a field of a job's ends has, as text, or ''. The job's arguments may have
-- a field of that name too, so one that comes before them wins, and else the last.
local function field(json, name)
  spent = spent + FIELD + #json / 4
  local nested = math.min(string.find(json, '{', 2, true) or #json, string.find(json, '[', 2, true) or #json)
  local needle, value = name .. '":', nil
  local at, last = string.find(json, needle, 2, true)
  while at do
    spent = spent + 200
    if string.byte(json, at - 1) == 34 then
      value = last + 1
      if at < nested then break end
    end
    at, last = string.find(json, needle, last, true)
  end
  local text = value and (string.match(json, '^ ?"([^"]*)"', value) or string.match(json, '^ ?([%d.eE+-]+)', value)) or ''
  if string.find(text, '\\', 1, true) then text = decode('["' .. text .. '"]')[1] or '' end
  return string.sub(text, 1, 400)
end
