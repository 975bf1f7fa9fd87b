-- Reads a receipt (KEYS[2], ARGV[1]) and its game's fields (KEYS[1], ARGV[2...]) at the same moment.
return {redis.call('HGET', KEYS[2], ARGV[1]), redis.call('HMGET', KEYS[1], unpack(ARGV, 2))}
