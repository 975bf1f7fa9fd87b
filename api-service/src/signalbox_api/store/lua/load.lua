-- Reads a game (KEYS[1]) and one of its receipts (KEYS[2], ARGV[1]) at the same moment.
local found = redis.call('HMGET', KEYS[1], 'stamp', 'format', 'origin', 'snapshot', 'checksum')
found[6] = redis.call('HGET', KEYS[2], ARGV[1])
return found
