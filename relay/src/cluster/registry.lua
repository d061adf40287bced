-- Everything that a node does in Redis. Each call is atomic, and leases run on Redis's own clock.
--
-- ARGV: the operation, the node's id, the lease in milliseconds, then the operation's arguments.
--
-- Any key may vanish between two calls, and the nodes then send what it held again.
-- A command that is new here also goes in `redis_connection.rs` and the manual's ACL.

local operation, me, lease = ARGV[1], ARGV[2], tonumber(ARGV[3])

local CLOCK = 'parlor:clock'   -- seen: the last call; settled: the end of the last grace period;
                               -- marked: MARK has been written; missing: a lost key, to be logged
local NODES = 'parlor:nodes'   -- node id -> its address and secret, as JSON
local LEASES = 'parlor:leases' -- node ids, by when their lease ends
local OWNERS = 'parlor:owners' -- code -> node id
local PUBLIC = 'parlor:public' -- code -> its listing, as JSON
local RANKED = 'parlor:ranked' -- the codes in PUBLIC, by rank negated, so that ties are in order of code
local OWNED = 'parlor:owned:'  -- + node id: its codes
local OPEN = 'parlor:open:'    -- + game: the codes that quick match may offer, by rank
local BUILD = 'parlor:build:'  -- + build, a line break and game: those of them that have that build

-- A dummy entry in LEASES and OWNERS. Redis deletes a key that is empty, so without it an empty key
-- would look like a lost one.
local MARK = '-'

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local settled

---- Listings

local function open_rooms(game, build)
  if build and build ~= '' then return BUILD .. build .. '\n' .. game end
  return OPEN .. game
end

-- The sorted sets that a public room belongs in, each with its score there.
local function scores(room)
  local sets = { [RANKED] = -room.rank }
  if room.players < room.capacity and not room.locked then
    sets[open_rooms(room.game)] = room.rank
    sets[open_rooms(room.game, room.build)] = room.rank
  end
  return sets
end

local function unlist(code)
  local listing = redis.call('HGET', PUBLIC, code)
  if listing then
    local room = cjson.decode(listing)
    redis.call('HDEL', PUBLIC, code)
    redis.call('ZREM', RANKED, code)
    redis.call('ZREM', open_rooms(room.game), code)
    redis.call('ZREM', open_rooms(room.game, room.build), code)
  end
end

-- An empty listing is a room that isn't public.
local function list(code, listing)
  unlist(code)
  if listing == '' then return end
  redis.call('HSET', PUBLIC, code, listing)
  for set, score in pairs(scores(cjson.decode(listing))) do redis.call('ZADD', set, score, code) end
end

---- Owners

local function free(code)
  redis.call('HDEL', OWNERS, code)
  unlist(code)
end

local function release(node, code)
  redis.call('SREM', OWNED .. node, code)
  local owner = redis.call('HGET', OWNERS, code)
  if owner == node or not owner then free(code) end
end

local function retire(node)
  for _, code in ipairs(redis.call('SMEMBERS', OWNED .. node)) do release(node, code) end
  redis.call('HDEL', NODES, node)
  redis.call('ZREM', LEASES, node)
end

-- Whether a room with this entry in OWNERS, or with none, is on no live node. Rooms stay behind
-- when a node dies and its key in OWNED is lost.
local has_lease = {}
local function is_abandoned(owner)
  if now < settled then return false end
  if not owner then return true end
  has_lease[owner] = has_lease[owner] or redis.call('ZSCORE', LEASES, owner)
  return not has_lease[owner]
end

local function owner_of(code)
  local owner = redis.call('HGET', OWNERS, code)
  if owner and is_abandoned(owner) then
    free(code)
    return false
  end
  return owner
end

-- Takes a room unless another node has it, and returns the owner.
local function claim(code)
  local owner = owner_of(code) or me
  if owner == me then
    redis.call('HSETNX', OWNERS, code, me)
    redis.call('SADD', OWNED .. me, code)
  end
  return owner
end

---- Before every operation

-- After a long gap in the calls Redis is new, or was out of reach. Then, as when it has lost OWNERS
-- or LEASES, healthy nodes may hold rooms that it doesn't know. They get a grace period of one
-- lease to report them. Until it ends no node is retired, and no code is declared free.
local seen, last_settled, was_marked, missing =
  unpack(redis.call('HMGET', CLOCK, 'seen', 'settled', 'marked', 'missing'))
local unmarked = not redis.call('ZSCORE', LEASES, MARK) and LEASES
  or redis.call('HEXISTS', OWNERS, MARK) == 0 and OWNERS
local lost_now = was_marked and unmarked or not seen and unmarked ~= LEASES and CLOCK
local is_after_gap = math.abs(now - (tonumber(seen) or 0)) > lease / 2
settled = (lost_now or is_after_gap) and now + lease or tonumber(last_settled) or 0
missing = lost_now or missing or ''

-- A full Redis refuses only a script's first write, so with this one it refuses the whole call.
redis.call('HSET', CLOCK, 'seen', now, 'settled', settled, 'marked', 1,
  'missing', operation == 'report' and '' or missing)
if unmarked then
  redis.call('HSET', OWNERS, MARK, '')
  redis.call('ZADD', LEASES, '+inf', MARK)
  -- A dead node would never be retired without a lease.
  for _, node in ipairs(redis.call('HKEYS', NODES)) do
    redis.call('ZADD', LEASES, 'NX', now + lease, node)
  end
end
if now >= settled then
  for _, node in ipairs(redis.call('ZRANGEBYSCORE', LEASES, '-inf', now)) do retire(node) end
end
local is_registered = redis.call('HEXISTS', NODES, me) == 1

---- Operations

local operations = {}

-- A key that ought to hold this room, which this node has reported, and doesn't.
local function key_without(code, is_public)
  if redis.call('HGET', OWNERS, code) ~= me then return OWNERS end
  if redis.call('SISMEMBER', OWNED .. me, code) == 0 then return OWNED .. me end
  if not is_public then return nil end
  local listing = redis.call('HGET', PUBLIC, code)
  if not listing then return PUBLIC end
  for set in pairs(scores(cjson.decode(listing))) do
    if not redis.call('ZSCORE', set, code) then return set end
  end
end

-- Renews the lease. ARGV[5] has samples of what this node has reported before, as JSON. Then come
-- pairs of a code and either its listing or 'gone'.
function operations.report()
  local incomplete = not is_registered and NODES
  for _, sample in ipairs(cjson.decode(ARGV[5])) do
    incomplete = incomplete or key_without(sample.code, sample.is_public)
  end
  if missing == '' then
    -- A retired node has no lease either, and nothing was lost.
    local is_loss = incomplete and redis.call('ZSCORE', LEASES, me)
    missing = is_loss and incomplete or false
  end

  redis.call('HSET', NODES, me, ARGV[4])
  redis.call('ZADD', LEASES, now + lease, me)
  local lost, owned_before = {}, redis.call('HLEN', OWNERS)
  for i = 6, #ARGV, 2 do
    local code, listing = ARGV[i], ARGV[i + 1]
    if listing == 'gone' then
      release(me, code)
    elseif claim(code) == me then
      list(code, listing)
    else
      lost[#lost + 1] = code
    end
  end
  -- A node with thousands of rooms takes many reports to send them, and the grace period waits.
  if now < settled and redis.call('HLEN', OWNERS) > owned_before then
    settled = math.max(settled, now + lease / 2)
    redis.call('HSET', CLOCK, 'settled', settled)
  end
  return { incomplete and 0 or 1, missing, math.max(settled - now, 0), lost, redis.call('HVALS', NODES) }
end

function operations.leave()
  retire(me)
  local only_the_mark_is_left = redis.call('ZCARD', LEASES) == 1
  if only_the_mark_is_left then
    redis.call('DEL', LEASES, OWNERS)
    redis.call('HDEL', CLOCK, 'marked')
  end
end

-- The listings at the head of RANKED, or nil after removing codes that don't belong there.
local function first_listings(count)
  local codes = redis.call('ZRANGE', RANKED, 0, count - 1)
  if #codes == 0 then return {} end
  local listings = redis.call('HMGET', PUBLIC, unpack(codes))
  local owners = redis.call('HMGET', OWNERS, unpack(codes))
  local is_clean = true
  for i, code in ipairs(codes) do
    if not listings[i] then
      redis.call('ZREM', RANKED, code)
      is_clean = false
    elseif is_abandoned(owners[i]) then
      free(code)
      is_clean = false
    end
  end
  return is_clean and listings or nil
end

-- The listings of the first ARGV[4] public rooms.
function operations.rooms()
  local count = tonumber(ARGV[4])
  local listings = first_listings(count)
  while not listings do listings = first_listings(count) end
  return listings
end

-- The rest answer with a code and its owner's entry in NODES, or with nothing if they can't say for now.
local function answer(code, node)
  local entry = redis.call('HGET', NODES, node)
  return entry and { code, entry }
end

-- Finds a named room. One without an owner falls to this node, which takes it if ARGV[5] is 1.
function operations.find()
  if not is_registered then return nil end
  local code = ARGV[4]
  local owner = owner_of(code)
  if not owner and now < settled then return nil end
  return answer(code, owner or ARGV[5] == '1' and claim(code) or me)
end

-- Counts a newcomer into the highest-ranked open room of the game in ARGV[6] and any build in
-- ARGV[7], leaving out the codes after those. If there is none, takes the fresh code in ARGV[4],
-- with the listing in ARGV[5].
function operations.choose()
  if not is_registered then return nil end
  local skipped, open = {}, open_rooms(ARGV[6], ARGV[7])
  for i = 8, #ARGV do skipped[ARGV[i]] = true end
  local position = 0
  while true do
    local code = redis.call('ZREVRANGE', open, position, position)[1]
    if not code then break end
    local owner = owner_of(code)
    local listing = owner and redis.call('HGET', PUBLIC, code)
    local room = listing and cjson.decode(listing)
    if not (room and room.rank and scores(room)[open]) then
      -- It is stale, or a dead node of another release has left it. If it does belong here, its
      -- owner is about to report it again.
      redis.call('ZREM', open, code)
    elseif skipped[code] then
      position = position + 1
    else
      room.players, room.members, room.rank = room.players + 1, room.members + 1, room.rank + 1
      list(code, cjson.encode(room))
      return answer(code, owner)
    end
  end
  local owner = claim(ARGV[4])
  if owner == me then list(ARGV[4], ARGV[5]) end
  return answer(ARGV[4], owner)
end

return operations[operation]()
