-- KEYS: unacked, unacked_index.
-- Returns how many jobs workers hold, and for the earliest and the latest of them
-- {tag, routing key, when it was fetched, its ETA}.
local EACH_END, bytesLeft = 500, 4194304
local size, held = call('ZCARD', KEYS[2]), {}
local early = call('ZRANGE', KEYS[2], 0, EACH_END - 1, 'WITHSCORES')
local late = size > EACH_END and call('ZREVRANGE', KEYS[2], 0, math.min(EACH_END, size - EACH_END) - 1, 'WITHSCORES') or {}
for i = 1, #early, 2 do
  for _, page in ipairs({early, late}) do
    local entry = page[i] and bytesLeft > 0 and call('HGET', KEYS[1], page[i])
    local route = entry and decode('[' .. (string.match(string.sub(entry, -1000), '("[^"]*")%]$') or '') .. ']')[1]
    if entry then bytesLeft = bytesLeft - #entry end
    if route then
      held[#held + 1] = {page[i], route, page[i + 1], string.match(entry, '"eta": ?"([%d:.TZ+-]+)"') or ''}
    end
  end
end
return {size, held}
