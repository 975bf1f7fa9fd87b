-- KEYS[1] is a hash: start -> end for each outage, and three more fields. `beat` is the time of the
-- last heartbeat, `latest` the end of the last outage, and `stopping` is there if a worker has
-- stopped since the last beat.
-- With ARGV[2] it beats first, and a gap of over that many ms is an outage.
-- Returns the time, the three fields, and the whole hash unless the caller knows `latest` (ARGV[1]).
local key, known, longest_gap = KEYS[1], ARGV[1], tonumber(ARGV[2])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local beat, latest, stopping = unpack(redis.call('HMGET', key, 'beat', 'latest', 'stopping'))
beat, latest = tonumber(beat) or 0, tonumber(latest) or 0

if longest_gap then
  if now - beat > longest_gap then
    latest = now
    redis.call('HSET', key, beat, now, 'latest', now)
    if redis.call('HLEN', key) > 1000 then
      local oldest = now
      for _, field in ipairs(redis.call('HKEYS', key)) do
        oldest = math.min(oldest, tonumber(field) or now)
      end
      redis.call('HDEL', key, oldest)
    end
  end
  redis.call('HSET', key, 'beat', now)
  if stopping then redis.call('HDEL', key, 'stopping') end
  beat, stopping = now, false
end
return {now, beat, latest, stopping, latest ~= tonumber(known) and redis.call('HGETALL', key)}
