-- Reads a game, its log, its receipts and its waiting webhooks at the same moment.
return {
  redis.call('HGETALL', KEYS[1]),
  redis.call('LRANGE', KEYS[2], 0, -1),
  redis.call('HGETALL', KEYS[3]),
  redis.call('HVALS', KEYS[4]),
}
