-- Samples the jobs of a sorted set that lie past a score.
-- KEYS: retry or dead. ARGV: that score, any number to start from, and the time after which a
--       failure is of interest ('' for all, and then the highest score is wanted too).
-- Returns how many lie past the score, how many were sampled, {queue, attempt's id} for those of
-- interest, and the highest score ('' if not wanted or not new).
local MOST_SAMPLED = 200
local size, since = call('ZCARD', KEYS[1]), tonumber(ARGV[3])
local count = size > 0 and call('ZCOUNT', KEYS[1], ARGV[1], '+inf') or 0
local highest = not since and (count > 0 or (size > 0 and ARGV[1] == '+inf')) and select(2, ranked(KEYS[1], -1)) or ''
local stride, sampled, found = math.max(1, count / MOST_SAMPLED), 0, {}
while sampled < math.min(count, MOST_SAMPLED) and spare() do
  local job = ends((ranked(KEYS[1], size - count + math.floor(ARGV[2] + sampled * stride) % count)))
  local at = since and (tonumber(field(job, 'retried_at')) or tonumber(field(job, 'failed_at')) or 0)
  -- Sidekiq 8 stamps in milliseconds.
  if not since or (at > 1e11 and at / 1000 or at) >= since then
    found[#found + 1] = {field(job, 'queue'), field(job, 'jid') .. ' ' .. field(job, 'retry_count')}
  end
  sampled = sampled + 1
end
return {count, sampled, found, highest}
