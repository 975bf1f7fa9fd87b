-- Returns those of the commands in ARGV that this user may not run. Each is its words and spaces.
local denied = {}
for _, command in ipairs(ARGV) do
  local words = {}
  for word in command:gmatch('%S+') do words[#words + 1] = word end
  -- Before Redis 7 there is no way to ask.
  local asked, allowed = pcall(function() return redis.acl_check_cmd(unpack(words)) end)
  if asked and not allowed then denied[#denied + 1] = command end
end
return denied
