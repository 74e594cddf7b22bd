-- Deletes a key of ours that has another type, since every command on it would fail for good.
-- Returns whether it did.
local function drop_unless(wanted, key)
  local found = redis.call('TYPE', key).ok
  return found ~= wanted and found ~= 'none' and redis.call('DEL', key) == 1
end

-- A record's text, or '' for none. An empty one, or a key of another type, reads as a damaged one.
local function record_at(key)
  local found = redis.pcall('GET', key)
  if not found then return '' end
  return type(found) == 'string' and found ~= '' and found or 'damaged'
end

