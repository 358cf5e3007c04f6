-- Take any amount from one of three heaps, but never leave two of the same size.
-- From Project Euler 488.
function moves(a, b, c)
  for x = 0, a - 1 do if x ~= b and x ~= c then move(x, b, c) end end
  for x = 0, b - 1 do if x ~= a and x ~= c then move(a, x, c) end end
  for x = 0, c - 1 do if x ~= a and x ~= b then move(a, b, x) end end
end
