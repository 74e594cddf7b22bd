-- KEYS: schedule or retry. ARGV: the time.
-- Returns how many jobs are due, how many of those were inspected, and for each queue among the
-- inspected {queue, due jobs, first due, later jobs, first later}.
local MOST_LATER = 100
local size = call('ZCARD', KEYS[1])
local due = size > 0 and call('ZCOUNT', KEYS[1], '-inf', ARGV[1]) or 0
local rows, byQueue, rank = {}, {}, 0
while rank < math.min(size, due + MOST_LATER) and spare() do
  local job, score = ranked(KEYS[1], rank)
  local queue, column = field(ends(job), 'queue'), rank < due and 2 or 4
  local row = byQueue[queue] or {queue, 0, '', 0, ''}
  if not byQueue[queue] and queue ~= '' then byQueue[queue], rows[#rows + 1] = row, row end
  row[column] = row[column] + 1
  if row[column + 1] == '' then row[column + 1] = score end
  rank = rank + 1
end
return {due, math.min(rank, due), rows}
