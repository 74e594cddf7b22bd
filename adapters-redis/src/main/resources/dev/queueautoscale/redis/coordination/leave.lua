-- ARGV: id, seat, incarnation, host, how long a departure is remembered.
-- A successor's membership and lease are left alone.
local id, seat, incarnation = ARGV[1], ARGV[2], tonumber(ARGV[3])
local known = live_members()[id]
if known and known.seat == seat and known.incarnation == incarnation then
  remove_member(id)
  release_exclusive(seat)
  see(id, ARGV[4], false, ARGV[5])
end
local holder = redis.call('HMGET', lease, 'seat', 'incarnation')
if holder[1] == seat and tonumber(holder[2]) == incarnation then redis.call('DEL', lease) end
return {}
