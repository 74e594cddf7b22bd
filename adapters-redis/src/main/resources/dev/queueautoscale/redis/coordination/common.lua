-- Comes before each coordination script. Only Redis's clock is ever consulted.
-- A seat is format 1's word for the id of a host lock, which successive managers of one host share.
local members, heartbeats, handed, lease, plan, exclusive, summary, founded = unpack(KEYS, 1, 8)
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

-- A full Redis refuses a script's first write only if that could grow it. Workers are needed most
-- just then, to drain it, so a write that changes nothing comes first.
redis.call('HDEL', members, '')

local function remove_member(id)
  for _, key in ipairs({members, heartbeats, handed}) do redis.call('HDEL', key, id) end
end

-- The fields of a hash that have not run out, decoded. The others go to `drop`.
local function unexpired(key, drop)
  local found, fields = {}, redis.call('HGETALL', key)
  for i = 1, #fields, 2 do
    local entry = cjson.decode(fields[i + 1])
    if entry.expires > now then found[fields[i]] = entry else drop(fields[i]) end
  end
  return found
end

local function live_members()
  return unexpired(members, remove_member)
end

-- Frees a seat's exclusive leases, and returns those of the other seats.
local function release_exclusive(seat)
  local function free(workload) redis.call('HDEL', exclusive, workload) end
  local held = unexpired(exclusive, free)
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

