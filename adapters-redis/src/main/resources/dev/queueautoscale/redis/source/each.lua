
-- Comes after a driver's read_queue(keys, arguments), and calls it for each queue.
-- ARGV: for each queue its number of keys, its number of arguments, and the arguments.
-- Returns for each queue what it returned, or the text of its error.
local replies, key, argument = {}, 1, 1
while argument <= #ARGV do
  local keys, count = tonumber(ARGV[argument]), tonumber(ARGV[argument + 1])
  local ok, reply = pcall(read_queue, {unpack(KEYS, key, key + keys - 1)}, {unpack(ARGV, argument + 2, argument + 1 + count)})
  replies[#replies + 1] = ok and reply or tostring(type(reply) == 'table' and reply.err or reply)
  key, argument = key + keys, argument + 2 + count
end
return replies
