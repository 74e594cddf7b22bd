-- How many places LPOS searches, as ListFollower knows, and how many looks make a search long.
local REACH, LONG_SEARCH = 10000, 20

local function digest(payload)
  local sample = #payload <= 1600 and payload or #payload .. string.sub(payload, 1, 800) .. string.sub(payload, -800)
  return string.sub(redis.sha1hex(sample), 1, 16)
end

-- Looks at a list whose head is index 0 or -1, given what ListFollower knows of it.
-- Returns just {length} if it is empty or was not looked at. Else also how many jobs have arrived,
-- 1 if that took a long search, the digests of the newest and the oldest job, those jobs themselves
-- if they are wanted and not known, and what describe says of the oldest.
-- After a look, a second result gives the job that has so many ahead of it.
local function follow(key, head, known, describe)
  local length = call('LLEN', key)
  if length == 0 then return {0} end
  local before, longest, newest, oldest, size, from = string.match(known, '^(%d+) (%d+) (%x*) (%x*) (%d+) ()')
  if not before then before, longest, newest, oldest, size, from = 0, 0, '', '', 0, 1 end
  local grown = math.max(0, length - before)
  if (length == tonumber(before) and oldest ~= '' and not thorough) or spent > MOST * 2 / 3 then return {length} end
  local newestJob, oldestJob = string.sub(known, from, from + size - 1), string.sub(known, from + size)

  local jobs, looks = {}, 0
  local function job(ahead)
    if not jobs[ahead] then
      jobs[ahead] = paid(call('LINDEX', key, head == 0 and ahead or -1 - ahead))
      looks = looks + 1
    end
    return jobs[ahead]
  end
  -- How far a job of the last read now lies from one end: nil if it is gone, false if unknown.
  local function distance(wanted, payload, fromTail)
    if payload ~= '' then
      local fromLeft = fromTail == (head ~= 0)
      spent = spent + #payload + 30 * math.min(length, REACH)
      local index = call('LPOS', key, payload, 'RANK', fromLeft and 1 or -1, 'MAXLEN', REACH)
      return index and (fromLeft and index or length - 1 - index) or nil
    end
    for steps = grown, length - 1 do
      local ahead = fromTail and length - 1 - steps or steps
      if not jobs[ahead] and not spare() then return false end
      if digest(job(ahead)) == wanted then return steps end
    end
    return nil
  end

  local last, first = digest(job(length - 1)), digest(job(0))
  local arrived, hard = grown, false
  if oldest ~= '' and last ~= newest and first ~= oldest then
    local moved = distance(newest, newestJob, true)
    -- If the newest job left before the oldest, the list is served from its other end.
    local other = not moved and distance(oldest, oldestJob, false)
    local unknown = not moved and not other and (moved == false or other == false)
    arrived = math.max(grown, moved or other or (unknown and 1 or math.min(length, REACH)))
    hard = unknown or looks > LONG_SEARCH
  end
  local function wanted(ahead, had)
    return #job(ahead) <= tonumber(longest) and job(ahead) ~= had and job(ahead) or ''
  end
  local facts = describe and describe(ends(job(0))) or {}
  return {length, arrived, hard and 1 or 0, last, first, wanted(length - 1, newestJob), wanted(0, oldestJob), facts}, job
end
