-- Adds {id, retries} to a list if the task, of which it is given the ends, has been retried.
local function retried(task, found)
  if string.find(task, '"retries": 0,', 1, true) then return found end
  local retries = tonumber(field(task, 'retries')) or 0
  if retries > 0 then found[#found + 1] = {field(task, 'correlation_id'), math.floor(math.min(retries, 1e9))} end
  return found
end
