// A thread with an instance of the module. It serves the requests of a `Session`, or runs the tasks of `Helpers`.
import { run_a_task } from "./bindings.js";
import { Helpers } from "./helpers.js";
import { instantiate, serve, withHandlers } from "./instance.js";
import { fileOfANet, toTheParent } from "./platform.js";

/** @import { Handlers } from "./host.js" */

const parent = toTheParent();
/** @type {Helpers} */
let helpers;
/** @type {Promise<void>} */
let ready;
let isStopped = false;
/** Takes the answer to the call that the parent has been sent. @type {(answer: unknown) => void} */
let takeTheAnswer = () => {};

/** @type {Record<string, (content: any) => unknown>} */
const ON_MESSAGE = {
  module(module) {
    helpers = new Helpers(module);
    return (ready = instantiate(module));
  },
  async task(task) {
    await ready;
    parent.send({ done: withHandlers({}, () => run_a_task(task)) });
  },
  async serve({ caller, request, attachments, threads, asked, told }) {
    isStopped = false;
    await ready;
    /** @type {Handlers} */
    const handlers = {
      caller: () => caller,
      request: () => request,
      attachment: (index) => attachments[index],
      net: fileOfANet,
      isStopped: () => isStopped,
      threads: () => (helpers.most = threads),
      startTask: (index, task) => helpers.start(index, task),
      finishedTasks: () => helpers.finished(),
      dropTasks: () => helpers.drop(),
    };
    for (const name of [...asked, ...told]) {
      handlers[name] = (argument, bytes) => {
        parent.send({ name, argument, bytes });
        return asked.includes(name) ? new Promise((resolve) => (takeTheAnswer = resolve)) : null;
      };
    }
    await serve(handlers);
    parent.send({ hasEnded: true });
  },
  answer: (answer) => takeTheAnswer(answer),
  stop: () => (isStopped = true),
};

parent.listen(async ([kind, content]) => {
  try {
    await ON_MESSAGE[kind](content);
  } catch (error) {
    parent.send({ failure: error instanceof Error ? error.message : String(error) });
  }
});
