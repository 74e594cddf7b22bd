-- keys: the list, :delayed and :reserved, once for each name that the queue may have.
-- arguments: the time, what is known of the list, and the size of a job in the sets.
-- Returns what follow does, the two sets as split would, a sample of each of the three, and that size.
local MOST_SAMPLED = 20
local jobBytes

local function member(key, rank)
  local job, score = ranked(key, rank)
  jobBytes = #job
  return job, score
end

-- Like split, but a score costs a copy of its job, and so is '' unless there is time for a look.
local function split_jobs(key, now, wantsLater)
  local size = call('ZCARD', key)
  if size == 0 then return {0, '', 0, ''} end
  local due = call('ZCOUNT', key, '-inf', now)
  -- Redis compares whole members to count them. Until one has been seen, they may be huge.
  if due > 0 then spent = spent + (jobBytes > 0 and jobBytes or MOST) / 4 end
  local function score(wanted, rank) return wanted and thorough and spent < MOST and select(2, member(key, rank)) or '' end
  return {due, score(due > 0, 0), size - due, score(wantsLater and size > due, due)}
end

local function describe(job)
  -- Horizon's stamp comes without the delay, so it counts only for a job that shows none.
  local _, at = string.find(job, 'delay\\";', 1, true)
  local delayed = at and string.sub(job, at + 1, at + 1) ~= 'N'
  return {field(job, 'attempts'), field(job, 'createdAt'), field(job, 'delay'), delayed and '' or field(job, 'pushedAt')}
end

-- How many of the newest jobs were looked at, and {id, attempts} for those that have failed.
local function sample(count, job_at, running)
  local looked, failed = 0, {}
  while looked < math.min(count, MOST_SAMPLED) and (spare() or (looked == 0 and not running)) do
    local job = ends(job_at(looked))
    local attempts = (tonumber(field(job, 'attempts')) or 0) - (running or 0)
    if attempts > 0 then
      local uuid = field(job, 'uuid')
      failed[#failed + 1] = {uuid ~= '' and uuid or field(job, 'id'), attempts}
    end
    looked = looked + 1
  end
  return {looked, failed}
end

local function sample_set(key, parts, running)
  local size = thorough and parts[1] + parts[3] or 0
  return sample(size, function(newer) return (member(key, -1 - newer)) end, running)
end

local function read_queue(keys, arguments)
  for i = 1, #keys, 3 do
    if call('EXISTS', keys[i], keys[i + 1], keys[i + 2]) > 0 then
      jobBytes = tonumber(arguments[3])
      local list, job = follow(keys[i], 0, arguments[2], describe)
      local delayed, reserved = split_jobs(keys[i + 1], arguments[1], true), split_jobs(keys[i + 2], arguments[1])
      local arrivals = sample(job and math.max(1, list[2]) or 0, function(newer) return job(list[1] - 1 - newer) end)
      local released, running = sample_set(keys[i + 1], delayed, 0), sample_set(keys[i + 2], reserved, 1)
      return {list, delayed, reserved, arrivals, released, running, jobBytes}
    end
  end
  return {}
end
