-- Comes before each coordination script. Only Redis's clock is ever consulted.
-- A seat is format 1's word for the id of a host lock, which successive managers of one host share.
local members, heartbeats, handed, lease, plan, exclusive, summary, founded, seen = unpack(KEYS, 1, 9)
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

for _, key in ipairs({members, heartbeats, handed, lease, plan, seen}) do drop_unless('hash', key) end
drop_unless('string', founded)
-- Without `founded` the store counts as emptied, so exclusive workers wait out any lease it lost.
if drop_unless('hash', exclusive) then redis.call('DEL', founded) end

-- A full Redis refuses a script's first write only if that could grow it. Workers are needed most
-- just then, to drain it, so a write that changes nothing comes first.
redis.call('HDEL', members, '')

local function remove_member(id)
  for _, key in ipairs({members, heartbeats, handed}) do redis.call('HDEL', key, id) end
end

-- A JSON object that has each field of `shape` with its type, or else nil.
local function decoded(json, shape)
  local ok, entry = pcall(cjson.decode, json)
  if not ok or type(entry) ~= 'table' then return nil end
  for field, wanted in pairs(shape) do
    if type(entry[field]) ~= wanted then return nil end
  end
  return entry
end

-- The fields of a hash that have not run out, decoded. The others go to `drop`, which is also told
-- whether they were damaged.
local function unexpired(key, shape, drop)
  local found, fields = {}, redis.call('HGETALL', key)
  for i = 1, #fields, 2 do
    local entry = decoded(fields[i + 1], shape)
    if entry and entry.expires > now then found[fields[i]] = entry else drop(fields[i], not entry) end
  end
  return found
end

local function live_members()
  local shape = {seat = 'string', incarnation = 'number', sequence = 'number', stores = 'table',
    seen = 'number', expires = 'number'}
  return unexpired(members, shape, remove_member)
end

-- Frees a seat's exclusive leases, and returns those of the other seats.
local function release_exclusive(seat)
  local function free(workload, damaged)
    redis.call('HDEL', exclusive, workload)
    if damaged then redis.call('DEL', founded) end
  end
  local held = unexpired(exclusive, {seat = 'string', expires = 'number'}, free)
  for workload, holder in pairs(held) do
    if holder.seat == seat then
      free(workload)
      held[workload] = nil
    end
  end
  return held
end

-- Lets a key vanish with its last user, whichever manager has the longest setting.
local function keep(key, ms)
  if redis.call('PTTL', key) < tonumber(ms) then redis.call('PEXPIRE', key, ms) end
end

-- Notes what will be said of a manager, for `ms`, if it is not heard from again.
local function see(id, host, lost, ms)
  redis.call('HSET', seen, id, cjson.encode({format = 1, host = host, seen = now, lost = lost, expires = now + ms}))
  keep(seen, ms)
end

