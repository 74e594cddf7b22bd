local function read_queue(keys, arguments)
  return (follow(keys[1], tonumber(arguments[1]), arguments[2]))
end
