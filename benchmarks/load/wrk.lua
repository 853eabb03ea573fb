-- Sends the requests in a file, in turn, for some seconds. Then it waits for those under way,
-- which wrk alone would leave out to a slow server's cost, prints its counts and ends wrk.

local ffi = require("ffi")
ffi.cdef([[
  typedef struct { long seconds, microseconds; } moment;
  int gettimeofday(moment *, void *);
]])
local moment = ffi.new("moment")

local function now()
  ffi.C.gettimeofday(moment, nil)
  return tonumber(moment.seconds) + tonumber(moment.microseconds) / 1e6
end

local requests, sent, replies, wrong, example = {}, 0, 0, 0, ""
local first, connections, seconds, status, least, most, began

function init(arguments)
  for each in io.open(arguments[1], "rb"):read("*a"):gmatch("%Z+") do
    requests[#requests + 1] = each
  end
  local numbers = {}
  for place = 2, 7 do numbers[place - 1] = tonumber(arguments[place]) end
  first, connections, seconds, status, least, most = unpack(numbers)
  began = now()
end

function request()
  if now() - began < seconds then
    sent = sent + 1
    return requests[(first + sent - 1) % #requests + 1]
  end
  connections = connections - 1
  if connections == 0 then
    print(string.format(
      '{"seconds": %f, "sent": %d, "replies": %d, "wrong": %d, "example": "%s"}',
      now() - began, sent, replies, wrong, example
    ))
    os.exit(0)
  end
  return ""
end

function response(its_status, _, body)
  local size = body and #body or 0
  replies = replies + 1
  if its_status ~= status or size < least or size > most then
    wrong, example = wrong + 1, string.format("status %d with %d bytes", its_status, size)
  end
end
