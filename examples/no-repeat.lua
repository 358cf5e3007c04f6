-- Take any amount from the heap, except the amount that was taken last.
function moves(n, last)
  for taken = 1, n do
    if taken ~= last then move(n - taken, taken) end
  end
end
