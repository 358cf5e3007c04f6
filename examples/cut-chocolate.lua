-- Lower the height y of a chocolate bar, or lower its length z and cut y to at most half of that.
function moves(y, z)
  for v = 0, y - 1 do move(v, z) end
  for w = 0, z - 1 do move(math.min(y, w // 2), w) end
end
