// The gRPC library's form of a message differs from JSON lines in its maps and its JSON values.

/** @import { Message } from "./session.js" */

/**
 * Returns a map as an object. From descriptors, some versions of the library read it as a list.
 * @param {Message[] | Message} map
 * @returns {Message}
 */
function object(map) {
  return Array.isArray(map) ? Object.fromEntries(map.map(({ key, value }) => [key, value])) : map;
}

/**
 * Returns a google.protobuf.Struct as a plain object.
 * @param {Message | null} struct
 * @returns {Message}
 */
function readStruct(struct) {
  const members = Object.entries(object(struct?.fields ?? {}));
  return Object.fromEntries(members.map(([key, value]) => [key, readValue(value)]));
}

/**
 * Returns a google.protobuf.Value as a plain value.
 * @param {Message | null} value
 * @returns {unknown}
 */
function readValue(value) {
  if (value?.struct_value) return readStruct(value.struct_value);
  if (value?.list_value) return value.list_value.values.map(readValue);
  return value?.number_value ?? value?.string_value ?? value?.bool_value ?? null;
}

/**
 * Returns a plain value as a google.protobuf.Value.
 * @param {any} value
 * @param {boolean} mapsAreLists
 * @returns {Message}
 */
function writeValue(value, mapsAreLists) {
  if (value === null) return { null_value: 0 };
  if (typeof value === "number") return { number_value: value };
  if (typeof value === "string") return { string_value: value };
  if (typeof value === "boolean") return { bool_value: value };
  if (Array.isArray(value)) return { list_value: { values: value.map((item) => writeValue(item, mapsAreLists)) } };
  const entries = Object.entries(value).map(([key, member]) => ({ key, value: writeValue(member, mapsAreLists) }));
  return { struct_value: { fields: mapsAreLists ? entries : object(entries) } };
}

/**
 * Returns a referee's message as JSON lines would give it.
 * @param {Message | null} message
 * @returns {Message}
 */
export function fromWire(message) {
  const { start, observation, end } = message ?? {};
  if (start) start.options = object(start.options);
  if (start?.custom) start.custom.settings = readStruct(start.custom.settings);
  if (observation?.custom) {
    observation.custom.view = readValue(observation.custom.view);
    observation.custom.legal_moves = observation.custom.legal_moves.map(readValue);
  }
  if (end) end.metrics = object(end.metrics);
  return message ?? {};
}

/**
 * Returns an agent's message as the library takes it.
 * @param {Message} message
 * @param {boolean} mapsAreLists
 * @returns {Message}
 */
export function toWire(message, mapsAreLists) {
  const { action } = message;
  if (!action?.custom) return message;
  return { action: { ...action, custom: { move: writeValue(action.custom.move, mapsAreLists) } } };
}
