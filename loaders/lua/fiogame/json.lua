-- Decodes JSON, for hosts that have no decoder of their own, such as LÖVE. A member that is null is left out, and a null
-- in a list is false, so that the list has no gap.
local MAX_DEPTH = 600
local MAX_OBJECTS = 2 ^ 23

local ESCAPES = { ['"'] = '"', ["\\"] = "\\", ["/"] = "/", b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local BLANKS = { [9] = true, [10] = true, [13] = true, [32] = true }
local QUOTE, COMMA, COLON, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT = ('",:[]{}'):byte(1, -1)

local function to_utf8(code)
  if code < 0x80 then
    return string.char(code)
  end
  local tail, room = "", 0x40
  while code >= room do
    tail = string.char(0x80 + code % 0x40) .. tail
    code = math.floor(code / 0x40)
    room = room / 2
  end
  return string.char(0x100 - 2 * room + code) .. tail
end

local function decode(text)
  local at, objects = 1, 0

  local function fail(cause)
    local _, breaks = text:sub(1, at - 1):gsub("\n", "")
    error("line " .. (breaks + 1) .. ": " .. (at > #text and "it is cut short" or cause), 0)
  end

  -- peek returns the next byte that is not blank.
  local function peek()
    local byte = text:byte(at)
    while BLANKS[byte] do
      at = at + 1
      byte = text:byte(at)
    end
    return byte
  end

  local function skip(byte)
    local found = peek() == byte
    if found then
      at = at + 1
    end
    return found
  end

  local function expect(byte)
    if not skip(byte) then
      fail("expected " .. string.char(byte))
    end
  end

  -- read_escape joins the two halves of a surrogate pair, and replaces half of one.
  local function read_escape()
    local simple = ESCAPES[text:sub(at + 1, at + 1)]
    if simple then
      at = at + 2
      return simple
    end
    local code = tonumber(text:match("^\\u(%x%x%x%x)", at) or fail("an unknown escape"), 16)
    at = at + 6
    local low = code >= 0xD800 and code < 0xDC00 and text:match("^\\u([dD][c-fC-F]%x%x)", at)
    if low then
      at = at + 6
      return to_utf8(0x10000 + (code - 0xD800) * 0x400 + tonumber(low, 16) - 0xDC00)
    end
    return to_utf8(code >= 0xD800 and code < 0xE000 and 0xFFFD or code)
  end

  local function read_string()
    expect(QUOTE)
    local parts = {}
    while true do
      local stop = text:find('["\\]', at) or #text + 1
      parts[#parts + 1] = text:sub(at, stop - 1)
      at = stop
      if skip(QUOTE) then
        return table.concat(parts)
      end
      parts[#parts + 1] = read_escape()
    end
  end

  local function read_word()
    local word = text:match("^[%w.+-]*", at)
    -- gopher-lua reads an exponent or a long number only with a decimal point.
    local number = word:find("^%-?%d[%d.eE+-]*$") and (tonumber(word) or tonumber((word:gsub("%d+", "%0.0", 1))))
    if not number and word ~= "true" and word ~= "false" and word ~= "null" then
      fail("expected a value")
    end
    at = at + #word
    if word == "null" then
      return nil
    end
    return number or word == "true"
  end

  local function read_value(depth)
    local byte = peek()
    if byte == QUOTE then
      return read_string()
    elseif byte ~= OPEN_LIST and byte ~= OPEN_OBJECT then
      return read_word()
    elseif depth >= MAX_DEPTH then
      fail("its lists and objects nest more than " .. MAX_DEPTH .. " deep")
    end
    local result, close = {}, CLOSE_LIST
    if byte == OPEN_OBJECT then
      close = CLOSE_OBJECT
      objects = objects + 1
      if objects > MAX_OBJECTS then
        fail("it has more than " .. MAX_OBJECTS .. " objects")
      end
    end
    at = at + 1
    if skip(close) then
      return result
    end
    repeat
      if byte == OPEN_LIST then
        result[#result + 1] = read_value(depth + 1) or false
      else
        local key = read_string()
        expect(COLON)
        result[key] = read_value(depth + 1)
      end
    until not skip(COMMA)
    expect(close)
    return result
  end

  local value = read_value(0)
  if peek() then
    fail("something follows the value")
  end
  return value
end

return { decode = decode }
