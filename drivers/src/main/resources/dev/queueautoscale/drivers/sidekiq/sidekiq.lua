local function read_queue(keys, arguments)
  return follow(keys[1], -1, arguments[1], arguments[2])
end
