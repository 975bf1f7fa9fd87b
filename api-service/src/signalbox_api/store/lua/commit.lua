-- Applies a plan whole or not at all. Redis has no rollback, so all checks precede all writes.
-- ARGV[1] is {guards, writes, announcements}, where a key is a place in KEYS.
local plan = cjson.decode(ARGV[1])
local guards, writes, announcements = plan[1], plan[2], plan[3]

-- A guard is {key, field, value}, with '' for a field that must be absent. With no field,
-- the key must be.
for _, guard in ipairs(guards) do
  if guard[2] == '' then
    if redis.call('EXISTS', KEYS[guard[1]]) == 1 then return 0 end
  elseif (redis.call('HGET', KEYS[guard[1]], guard[2]) or '') ~= guard[3] then
    return 0
  end
end

local types = {
  HSET = 'hash', HDEL = 'hash', RPUSH = 'list', LSET = 'list',
  ZADD = 'zset', ZREM = 'zset', FEED = 'zset', FED = 'zset', UNLIST = 'zset',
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
local fed
for _, write in ipairs(writes) do
  if write[1] == 'FEED' then
    -- {feed, time, member, keep}: a ZADD that goes after all that has been read. See listing.py.
    local feed, member = write[2], write[4]
    local read = -tonumber(redis.call('ZSCORE', feed, 'read') or 0)
    local kept = write[5] == 'keep' and tonumber(redis.call('ZSCORE', feed, member))
    fed = tonumber(write[3])
    if kept and kept >= fed then
      fed = kept
    elseif fed <= read then
      fed = read + 1
      redis.call('ZADD', feed, -fed, 'read') -- so that a restore's games do not share one score
    end
    redis.call('ZADD', feed, fed, member)
  elseif write[1] == 'FED' then
    -- A ZADD with the score of the last FEED.
    redis.call('ZADD', write[2], fed, write[3])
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
