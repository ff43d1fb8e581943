// Ways to move the playhead.

/** A shot's first frame that is clear of its dissolve and fade. */
const firstClearFrame = (timeline, shot) => timeline.frameNear(Math.max(shot.dissolve, shot.clip.fadeIn ?? 0), shot);

function goToShot(state, index) {
  state.seek(firstClearFrame(state.timeline, state.timeline.shots[index]), index);
}

/** The next unsure shot, going round to the first after the last; or undefined. */
function nextUnsureShot({ timeline, shotIndex }) {
  const unsure = timeline.shots.filter(({ clip }) => isUnsure(clip));
  return unsure.find(({ index }) => index > shotIndex) ?? unsure[0];
}

/** The frame of the chosen window's nearest key after the playhead (1) or before it (-1); or undefined. */
function frameOfKeyBeside(state, direction) {
  const { keys, shot, layer } = state;
  const nearest = nearestIndex(keys.length, (index) => keys[index].time, layer.time);
  for (let index = nearest; keys[index]; index += direction) {
    const frame = state.frameOfKey(keys[index], shot);
    if (frame !== null && Math.sign(frame - state.frame) === direction) return frame;
  }
  return undefined;
}

/** Steps by about a second, and at least a frame. */
function stepSecond(state, direction) {
  const frame = state.timeline.frameAt(state.time + direction);
  state.seek(frame === state.frame ? frame + direction : frame, state.shotIndex);
}
