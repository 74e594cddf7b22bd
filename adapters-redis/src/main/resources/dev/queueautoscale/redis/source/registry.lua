-- Takes a step through a framework's set of queues, and keeps those that have jobs.
-- ARGV: the cursor, how many characters of a member come before the queue's name, and the prefixes
--       of the keys that hold jobs.
local page, found = call('SSCAN', KEYS[1], ARGV[1], 'COUNT', 1000), {}
for _, member in ipairs(page[2]) do
  local queue, keys = string.sub(member, ARGV[2] + 1), {}
  for i = 3, #ARGV do keys[i - 2] = ARGV[i] .. queue end
  if call('EXISTS', unpack(keys)) > 0 then found[#found + 1] = queue end
end
return {page[1], found}
