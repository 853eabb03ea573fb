-- Sends the requests in a file, in turn, and counts the replies that are not the expected one.
-- Arguments: the file, where in it to begin, the status, and the least and most bytes of a body.

local requests, threads = {}, {}
local first, status, least, most

function setup(thread)
  threads[#threads + 1] = thread
end

function init(arguments)
  for each in io.open(arguments[1], "rb"):read("*a"):gmatch("%Z+") do
    requests[#requests + 1] = each
  end
  first, status = tonumber(arguments[2]), tonumber(arguments[3])
  least, most = tonumber(arguments[4]), tonumber(arguments[5])
  sent, wrong, example = 0, 0, ""
end

function request()
  sent = sent + 1
  return requests[(first + sent - 1) % #requests + 1]
end

function response(its_status, _, body)
  local size = body and #body or 0
  if its_status ~= status or size < least or size > most then
    wrong, example = wrong + 1, string.format("status %d with %d bytes", its_status, size)
  end
end

function done(summary)
  local thread, errors = threads[1], summary.errors
  print(string.format(
    '{"seconds": %f, "replies": %d, "sent": %d, "lost": %d, "wrong": %d, "example": "%s"}',
    summary.duration / 1e6, summary.requests, thread:get("sent"),
    errors.connect + errors.read + errors.write + errors.timeout,
    thread:get("wrong"), thread:get("example")
  ))
end
