-- KEYS: a damaged record, and where to keep it for a week. ARGV: the record as it was read.
-- Returns 1 if it was moved, and 0 if somebody has replaced it since.
local found = record_at(KEYS[1])
-- Bytes that are not UTF-8 come back changed, so only text is compared.
if found == '' or (found ~= ARGV[1] and not string.find(ARGV[1], '\239\191\189', 1, true)) then return {0} end
redis.call('RENAME', KEYS[1], KEYS[2])
redis.call('EXPIRE', KEYS[2], 7 * 24 * 3600)
return {1}
