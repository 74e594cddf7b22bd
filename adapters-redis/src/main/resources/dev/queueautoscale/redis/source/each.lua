-- Comes after a driver's read_queue(keys, arguments), and calls it for each queue until the script
-- has done its share of work. The rest are asked for again.
-- ARGV: for each queue its number of keys, its number of arguments, its budget (negative if what
--       seems unchanged needs no look), and the arguments.
-- Returns for each queue what it returned, or the text of its error; and what each one cost.
local replies, costs, key, argument = {}, {}, 1, 1
while argument <= #ARGV and spent < MOST / 3 do
  local keys, count, budget = tonumber(ARGV[argument]), tonumber(ARGV[argument + 1]), tonumber(ARGV[argument + 2])
  local before = spent
  limit, thorough = math.min(MOST, spent + math.abs(budget)), budget > 0
  local ok, reply = pcall(read_queue, {unpack(KEYS, key, key + keys - 1)}, {unpack(ARGV, argument + 3, argument + 2 + count)})
  replies[#replies + 1] = ok and reply or tostring(type(reply) == 'table' and reply.err or reply)
  costs[#replies] = spent - before
  key, argument = key + keys, argument + 3 + count
end
return {replies, costs}
