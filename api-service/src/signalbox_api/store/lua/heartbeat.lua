-- KEYS[1] is a hash of `beat`, the time of the last heartbeat, and start -> end for each outage.
-- Returns the time and the hash. With arguments it beats first: a gap of over ARGV[1] ms is an
-- outage, and ARGV[2] is the ms since the caller's own last beat, or '' if it has just started.
local key = KEYS[1]
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

if #ARGV > 0 then
  local stored, own = tonumber(redis.call('HGET', key, 'beat')), tonumber(ARGV[2])
  local last = stored or (own and now - own) or 0
  if now - last > tonumber(ARGV[1]) then
    redis.call('HSET', key, last, now)
    local fields = redis.call('HKEYS', key)
    if #fields > 100 then
      local oldest = now
      for _, field in ipairs(fields) do oldest = math.min(oldest, tonumber(field) or now) end
      redis.call('HDEL', key, oldest)
    end
  end
  -- Each write costs a sync to disk, so many workers share a few beats.
  if not stored or math.abs(now - stored) >= 250 then redis.call('HSET', key, 'beat', now) end
end
return {now, redis.call('HGETALL', key)}
