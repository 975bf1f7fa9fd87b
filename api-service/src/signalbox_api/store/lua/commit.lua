-- Applies a plan whole or not at all. Redis has no rollback, so all checks precede all writes.
-- ARGV[1] is {guards, writes, announcements}, where a key is a place in KEYS.
local plan = cjson.decode(ARGV[1])
local guards, writes, announcements = plan[1], plan[2], plan[3]

-- A guard is {key, field, value}, with '' for a field that must be absent.
for _, guard in ipairs(guards) do
  if (redis.call('HGET', KEYS[guard[1]], guard[2]) or '') ~= guard[3] then return 0 end
end

local types = {
  HSET = 'hash', HDEL = 'hash', RPUSH = 'list',
  ZADD = 'zset', ZREM = 'zset', FEED = 'zset', UNLIST = 'zset',
}
for _, write in ipairs(writes) do
  write[2] = KEYS[write[2]]
  local wanted = types[write[1]]
  if wanted then
    local found = redis.call('TYPE', write[2]).ok
    if found ~= wanted and found ~= 'none' then
      return redis.error_reply('WRONGTYPE ' .. write[2] .. ' is not a ' .. wanted)
    end
  end
end

-- Out of memory, Redis refuses a script's first write or none of them.
for _, write in ipairs(writes) do
  if write[1] == 'FEED' then
    -- A ZADD that goes after all that has been read. See store/listing.py.
    local read = -tonumber(redis.call('ZSCORE', write[2], 'read') or 0)
    redis.call('ZADD', write[2], math.max(tonumber(write[3]), read + 1), write[4])
  elseif write[1] == 'UNLIST' then
    -- Takes a key's name out of a sorted set, if that key is gone.
    if redis.call('EXISTS', write[3]) == 0 then redis.call('ZREM', write[2], write[3]) end
  else
    redis.call(unpack(write))
  end
end
for _, announcement in ipairs(announcements) do
  redis.pcall('PUBLISH', announcement[1], announcement[2])
end
return 1
