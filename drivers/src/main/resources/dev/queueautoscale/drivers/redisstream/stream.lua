-- keys: the stream. arguments: the group ('' for its only one).
-- Returns the undelivered entries, the id of the first, the pending ones, and how many have been
-- read (-1 if unknown).
local PAGE, MOST_DELIVERED, MOST_UNDELIVERED = 100, 1000, 10000

local function after(id)
  local time, sequence = string.match(id, '(%d+)-(%d+)')
  return time .. '-' .. string.format('%.0f', sequence + 1)
end

local function count(key, from, to, most)
  local total = 0
  while total < most do
    local page = call('XRANGE', key, from, to, 'COUNT', PAGE)
    total = total + #page
    if #page < PAGE then return total, true end
    from = after(page[#page][1])
  end
  return total, false
end

local function read_queue(keys, arguments)
  local key, group = keys[1], nil
  if call('EXISTS', key) == 0 then return {0, '', 0, -1} end
  local groups = call('XINFO', 'GROUPS', key)
  if arguments[1] == '' and #groups > 1 then error('the stream has several groups; name one with group', 0) end
  for _, fields in ipairs(groups) do
    local each = {}
    for i = 1, #fields, 2 do each[fields[i]] = fields[i + 1] end
    if arguments[1] == '' or each.name == arguments[1] then group = each end
  end
  -- A group that does not exist yet is made by the first worker.
  group = group or {pending = 0, ['last-delivered-id'] = '0-0'}

  local last, length = group['last-delivered-id'], call('XLEN', key)
  local first = call('XRANGE', key, after(last), '+', 'COUNT', 1)[1]
  -- Redis's own lag is nil after a deletion, too high after a trim, and missing before version 7.
  local backlog = first and group.lag
  if not first then
    backlog = 0
  elseif #call('XRANGE', key, '-', last, 'COUNT', 1) == 0 then
    backlog = length
  elseif not backlog then
    local delivered, whole = count(key, '-', last, MOST_DELIVERED)
    backlog = whole and length - delivered or (count(key, after(last), '+', MOST_UNDELIVERED))
  end
  return {math.min(backlog, length), first and first[1] or '', group.pending, group.lag and group['entries-read'] or -1}
end
