-- Reads a receipt (KEYS[2], ARGV[1]) and, at the same moment, its game's fields (KEYS[1], ARGV[2...]).
return {redis.call('HGET', KEYS[2], ARGV[1]), redis.call('HMGET', KEYS[1], unpack(ARGV, 2))}
