-- KEYS: unacked, unacked_index. ARGV: the tags of the tasks that have been inspected before.
-- Returns how many tasks workers hold, and for the earliest and the latest of them {tag, when it was
-- fetched}, with its routing key, its ETA and whether it was retried if it is inspected now.
local EACH_END = 500
local size, held, known = call('ZCARD', KEYS[2]), {}, {}
for _, tag in ipairs(ARGV) do known[tag] = true end
local early = call('ZRANGE', KEYS[2], 0, EACH_END - 1, 'WITHSCORES')
local late = size > EACH_END and call('ZREVRANGE', KEYS[2], 0, math.min(EACH_END, size - EACH_END) - 1, 'WITHSCORES') or {}
spent = spent + 50 * (#early + #late)
for i = 1, #early, 2 do
  for _, page in ipairs({early, late}) do
    local tag = page[i]
    local entry = tag and not known[tag] and spare() and call('HGET', KEYS[1], tag)
    if entry then
      entry = ends(paid(entry))
      local route = decode('[' .. (string.match(string.sub(entry, -300), '("[^"]*")%]$') or '') .. ']')[1]
      held[#held + 1] = {tag, page[i + 1], route or '', field(entry, 'eta'), retried(entry, {})}
    elseif tag and known[tag] then
      held[#held + 1] = {tag, page[i + 1]}
    end
  end
end
return {size, held}
