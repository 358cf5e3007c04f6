-- Halve an even number, or move an odd one up or down by 1.
function moves(n)
  if n % 2 == 1 then
    move(n - 1)
    move(n + 1)
  elseif n > 0 then
    move(n // 2)
  end
end
