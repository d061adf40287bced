-- Everything that a node does in Redis. Each call is atomic, and leases run on Redis's own clock.
--
-- ARGV: the operation, the node's id, the lease in milliseconds, then the operation's arguments.

local operation, me, lease = ARGV[1], ARGV[2], tonumber(ARGV[3])

local CLOCK = 'parlor:clock'   -- seen: the last call; settled: the end of the last wait for nodes
local NODES = 'parlor:nodes'   -- node id -> its card, as JSON
local LEASES = 'parlor:leases' -- node ids, by when their lease ends
local OWNERS = 'parlor:owners' -- code -> node id
local PUBLIC = 'parlor:public' -- code -> its listing, as JSON
local OWNED = 'parlor:owned:'  -- + node id: its codes
local OPEN = 'parlor:open:'    -- + game: the codes that quick match may offer, by members

local function unlist(code)
  local listed = redis.call('HGET', PUBLIC, code)
  if listed then
    redis.call('HDEL', PUBLIC, code)
    redis.call('ZREM', OPEN .. cjson.decode(listed).game, code)
  end
end

-- An empty listing is a room that isn't public.
local function list(code, listing)
  unlist(code)
  if listing == '' then return end
  redis.call('HSET', PUBLIC, code, listing)
  local room = cjson.decode(listing)
  if room.members < room.capacity and not room.locked then
    redis.call('ZADD', OPEN .. room.game, room.members, code)
  end
end

-- Takes a room unless it has an owner, and returns the owner.
local function claim(code)
  if redis.call('HSETNX', OWNERS, code, me) == 0 then return redis.call('HGET', OWNERS, code) end
  redis.call('SADD', OWNED .. me, code)
  return me
end

local function release(node, code)
  if redis.call('SREM', OWNED .. node, code) == 1 then
    redis.call('HDEL', OWNERS, code)
    unlist(code)
  end
end

local function retire(node)
  for _, code in ipairs(redis.call('SMEMBERS', OWNED .. node)) do release(node, code) end
  redis.call('HDEL', NODES, node)
  redis.call('ZREM', LEASES, node)
end

-- A long gap in the calls means that Redis is new, or was out of reach. The nodes are not to blame
-- and may hold rooms that it doesn't know, so they get one lease to say so. Until then no node is
-- retired, and no code is declared free.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local clock = redis.call('HMGET', CLOCK, 'seen', 'settled')
local settled = tonumber(clock[2]) or 0
if math.abs(now - (tonumber(clock[1]) or 0)) > lease / 2 then settled = now + lease end
redis.call('HSET', CLOCK, 'seen', now, 'settled', settled)
if now >= settled then
  for _, node in ipairs(redis.call('ZRANGEBYSCORE', LEASES, '-inf', now)) do retire(node) end
end
local is_registered = redis.call('HEXISTS', NODES, me) == 1

-- Renews the lease, and takes pairs of a code and either its listing or 'gone'.
if operation == 'report' then
  redis.call('HSET', NODES, me, ARGV[4])
  redis.call('ZADD', LEASES, now + lease, me)
  local lost = {}
  for i = 5, #ARGV, 2 do
    local code, listing = ARGV[i], ARGV[i + 1]
    if listing == 'gone' then
      release(me, code)
    elseif claim(code) == me then
      list(code, listing)
    else
      lost[#lost + 1] = code
    end
  end
  return { is_registered and 1 or 0, math.max(settled - now, 0), lost, redis.call('HVALS', NODES) }
end

if operation == 'leave' then return retire(me) end

-- The rest answer with a code and its owner's card, or with nothing if they can't say for now.
if not is_registered then return nil end

local function answer(code, node)
  return { code, redis.call('HGET', NODES, node) }
end

-- Finds a named room. One without an owner falls to this node, which takes it if ARGV[5] is 1.
if operation == 'find' then
  local code = ARGV[4]
  local owner = redis.call('HGET', OWNERS, code)
  if not owner and now < settled then return nil end
  return answer(code, owner or ARGV[5] == '1' and claim(code) or me)
end

-- Counts a newcomer into the fullest open room of the game in ARGV[6], leaving out the codes after
-- it. If there is none, takes the fresh code in ARGV[4], with the listing in ARGV[5].
if operation == 'choose' then
  local tried = {}
  for i = 7, #ARGV do tried[ARGV[i]] = true end
  for _, code in ipairs(redis.call('ZREVRANGE', OPEN .. ARGV[6], 0, #ARGV - 6)) do
    if not tried[code] then
      local room = cjson.decode(redis.call('HGET', PUBLIC, code))
      room.members = room.members + 1
      list(code, cjson.encode(room))
      return answer(code, redis.call('HGET', OWNERS, code))
    end
  end
  local owner = claim(ARGV[4])
  if owner == me then list(ARGV[4], ARGV[5]) end
  return answer(ARGV[4], owner)
end
