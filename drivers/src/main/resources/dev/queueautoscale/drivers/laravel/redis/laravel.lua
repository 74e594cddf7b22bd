-- keys: the list, :delayed and :reserved, once for each name that the queue may have.
-- arguments: the time, and what is known of the list.
-- Returns what follow does, the two sets as split would, and a sample of each of the three.
local MOST_SAMPLED, LONGEST = 20, 2 ^ 32

-- Like split, which would copy a whole job for each score. These are whole seconds, so counts find them.
local function split_jobs(key, now)
  local size = call('ZCARD', key)
  if size == 0 then return {0, '', 0, ''} end
  local function up_to(second) return call('ZCOUNT', key, '-inf', string.format('%.0f', second)) end
  local second = math.floor(now)
  local due = up_to(second)
  local function first_beyond(count, direction)
    local near, far = 0, 1
    while far < LONGEST and (up_to(second + direction * far) > count) ~= (direction > 0) do near, far = far, far * 4 end
    while far - near > 1 do
      local middle = math.floor((near + far) / 2)
      if (up_to(second + direction * middle) > count) ~= (direction > 0) then near = middle else far = middle end
    end
    return string.format('%.0f', direction > 0 and second + far or second - near)
  end
  return {due, due > 0 and first_beyond(0, -1) or '', size - due, size > due and first_beyond(due, 1) or ''}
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
  return sample(size, function(newer) return (ranked(key, -1 - newer)) end, running)
end

local function read_queue(keys, arguments)
  for i = 1, #keys, 3 do
    if call('EXISTS', keys[i], keys[i + 1], keys[i + 2]) > 0 then
      local list, job = follow(keys[i], 0, arguments[2], describe)
      local delayed, reserved = split_jobs(keys[i + 1], arguments[1]), split_jobs(keys[i + 2], arguments[1])
      local arrivals = sample(job and math.max(1, list[2]) or 0, function(newer) return job(list[1] - 1 - newer) end)
      return {list, delayed, reserved, arrivals, sample_set(keys[i + 1], delayed, 0), sample_set(keys[i + 2], reserved, 1)}
    end
  end
  return {}
end
