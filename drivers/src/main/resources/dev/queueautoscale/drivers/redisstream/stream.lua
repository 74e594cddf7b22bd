-- keys: the stream. arguments: the group ('' for its only one), and the last read's state.
-- Returns the state, the pending entries, how many have been read (-1 if unknown), and the groups
-- that there are if ours is not one. Then, unless the state is unchanged and needs no look, the
-- undelivered entries and the id of the first.
local function pairs_of(flat)
  local fields = {}
  for i = 1, #flat, 2 do fields[flat[i]] = flat[i + 1] end
  return fields
end

local function millis(id) return tonumber(string.match(id, '%d+')) end

local function later(id, other)
  if millis(id) ~= millis(other) then return millis(id) > millis(other) end
  return tonumber(string.match(id, '%d+$')) > tonumber(string.match(other, '%d+$'))
end

-- Redis's own lag is nil after a deletion, and missing before version 7. Then whichever side of
-- the group's place is short enough is counted, and where neither is, the backlog is estimated.
local function count_undelivered(key, group, length, first)
  local last, half = group['last-delivered-id'], (spent + limit) / 2
  local delivered, id = 0, '0-0'
  while spent < half do
    id = entry_after(key, id)
    if later(id, last) then return length - delivered end
    delivered = delivered + 1
  end
  local counted, reached = 1, first
  while spare() do
    id = entry_after(key, reached)
    if not id then return counted end
    counted, reached = counted + 1, id
  end
  -- XINFO STREAM copies the first and the last entry, which huge ones leave no time for.
  local most, read = length - delivered, group['entries-read']
  if counted == 1 then
    return read and length > read and math.min(most, length - read) or most
  end
  local stream = pairs_of(call('XINFO', 'STREAM', key))
  if read then return math.min(most, stream['entries-added'] - read) end
  local covered, whole = millis(reached) - millis(first), millis(stream['last-generated-id']) - millis(first)
  return math.min(most, math.ceil(counted * (whole + 1) / (covered + 1)))
end

local function read_queue(keys, arguments)
  local key, group, others = keys[1], nil, {}
  if call('EXISTS', key) == 0 then return {'', 0, -1, others, 0, ''} end
  local groups = call('XINFO', 'GROUPS', key)
  spent = spent + LOOK * #groups
  if arguments[1] == '' and #groups > 1 then error('the stream has several groups; name one with group', 0) end
  for i, flat in ipairs(groups) do
    local each = pairs_of(flat)
    if arguments[1] == '' or each.name == arguments[1] then group = each end
    if i <= 20 then others[i] = each.name end
  end
  if group then others = {} end
  -- A group that does not exist yet is made by the first worker.
  group = group or {pending = 0, ['last-delivered-id'] = '0-0'}
  local last, length = group['last-delivered-id'], call('XLEN', key)
  local state = last .. ' ' .. length .. ' ' .. tostring(group.lag)
  local reply = {state, group.pending, group.lag and group['entries-read'] or -1, others}
  if state == arguments[2] and not thorough then return reply end
  local first = entry_after(key, last)
  -- The lag is too high after a trim.
  local backlog = first and (group.lag or (last == '0-0' and length) or count_undelivered(key, group, length, first)) or 0
  reply[5], reply[6] = math.min(backlog, length), first or ''
  return reply
end
