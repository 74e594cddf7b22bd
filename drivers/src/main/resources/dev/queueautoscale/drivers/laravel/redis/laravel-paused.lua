-- Returns nothing unless the app's cache is in this Redis: in this database, or in 1 as is usual.
-- ARGV: the keys that would pause a queue. Returns those that exist.
local found = {}
local function search()
  if redis.pcall('EXISTS', unpack(ARGV)) == 0 then return end
  for _, key in ipairs(ARGV) do
    if redis.pcall('EXISTS', key) == 1 then found[#found + 1] = key end
  end
end
search()
-- This SELECT ends with the script.
if not redis.pcall('SELECT', 1).err then search() end
return found
