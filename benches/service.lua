-- For wrk, from service.py: posts the lines of a file in turn, and ends with its figures as JSON.

local requests, sent = {}, 0

function init(arguments)
  for body in io.lines(arguments[1]) do
    requests[#requests + 1] = wrk.format("POST", nil, { ["Content-Type"] = "application/json" }, body)
  end
  local mean_pause_ms = tonumber(arguments[2])
  if mean_pause_ms > 0 then
    -- Exponential pauses make requests arrive in bursts, as those of independent clients do.
    delay = function() return -mean_pause_ms * math.log(1 - math.random()) end
  end
end

function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format(
    '{"requests_a_second": %f, "median_ms": %f, "p99_ms": %f, "errors": %d}',
    summary.requests / summary.duration * 1e6, latency:percentile(50) / 1e3, latency:percentile(99) / 1e3,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout
  ))
end
