-- lua bench.lua [ROUNDS]: calls, tables, strings, garbage, errors and coroutines.
-- The interpreter does the last two with longjmp.
local rounds = tonumber(arg and arg[1]) or 10

local function fib(n)
  if n < 2 then return n end
  return fib(n - 1) + fib(n - 2)
end

local function tree(depth)
  if depth == 0 then return {} end
  return {tree(depth - 1), tree(depth - 1)}
end

local sum = 0
for round = 1, rounds do
  sum = sum + fib(27)
  for _ = 1, 4 do sum = sum + #tree(13) end

  local numbers, random = {}, round
  for i = 1, 20000 do
    random = (random * 1103515245 + 12345) % 2147483648
    numbers[i] = random
  end
  table.sort(numbers, function(a, b) return a < b end)
  sum = sum + numbers[1]

  local words = {}
  for i = 1, 20000 do words[i] = string.format("%d:%s", i, tostring(numbers[i])) end
  sum = sum + select(2, table.concat(words, " "):gsub("%d+:", "k"))

  for _ = 1, 5000 do
    if not pcall(error, "e") then sum = sum + 1 end
  end

  local count = coroutine.wrap(function()
    for i = 1, 5000 do coroutine.yield(i) end
  end)
  for _ = 1, 5000 do sum = sum + count() end
end
print(sum)
