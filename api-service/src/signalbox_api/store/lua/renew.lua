-- Makes the leases of the jobs in ARGV[2...] last ARGV[1] ms from now, unless they were released.
local time = redis.call('TIME')
local ends = time[1] * 1000 + math.floor(time[2] / 1000) + ARGV[1]
for i = 2, #ARGV do redis.call('ZADD', KEYS[1], 'XX', ends, ARGV[i]) end
return redis.call('PEXPIRE', KEYS[1], 2 * ARGV[1])
