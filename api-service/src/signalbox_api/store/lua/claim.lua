-- Leases up to ARGV[3] jobs that are due at ARGV[1], by putting them off until ARGV[2].
-- Returns them, and the time of the queue's next job.
local jobs = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, job in ipairs(jobs) do redis.call('ZADD', KEYS[1], ARGV[2], job) end
return {jobs, redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2] or false}
