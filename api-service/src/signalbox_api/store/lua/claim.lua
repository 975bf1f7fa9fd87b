-- Leases the first jobs of a queue that are due. A leased job keeps its score, and so its place.
-- Returns them, the score of the next job, and the ms until a lease in this queue runs out.
local queue, leases, register = KEYS[1], KEYS[2], KEYS[3]
local due_at, most, lease_ms = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local timed = ARGV[4] == '1'

if not timed then
  -- A job that was queued by a clock that is ahead would stay behind all that come later.
  for _, job in ipairs(redis.call('ZRANGEBYSCORE', queue, due_at + 1, '+inf', 'LIMIT', 0, 100)) do
    redis.call('ZADD', queue, due_at, job)
  end
end

-- Leases go by Redis's clock, which all job processes share.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('ZREMRANGEBYSCORE', leases, '-inf', now)
redis.call('ZREMRANGEBYSCORE', leases, now + 2 * lease_ms, '+inf') -- from a clock that jumped

local jobs, following, held = {}, false, false
local first = redis.call('ZRANGE', queue, 0, redis.call('ZCARD', leases) + most, 'WITHSCORES')
for i = 1, #first, 2 do
  local job, score = first[i], tonumber(first[i + 1])
  local lease = redis.call('ZSCORE', leases, job)
  if not lease then
    if #jobs == most or (timed and score > due_at) then
      following = score
      break
    end
    lease = now + lease_ms
    redis.call('ZADD', leases, lease, job)
    jobs[#jobs + 1] = job
  end
  held = math.min(held or lease_ms, lease - now)
end

if #first == 0 then
  redis.call('ZREM', register, queue)
else
  redis.call('ZADD', register, first[2], queue)
end
if #jobs > 0 then redis.call('PEXPIRE', leases, 2 * lease_ms) end
return {jobs, following, held}
