/* wavemeet: exactly shortest paths, from C.
 *
 * A solver takes a JSON request and gives a JSON answer. docs/requests.md lists the keys of both.
 *
 *     wavemeet_solver *solver;
 *     const char *answer;
 *     wavemeet_open(&solver);
 *     wavemeet_ask(solver, "{\"puzzle\": \"words\", \"start\": \"cold\", \"goal\": \"warm\"}", &answer);
 *     puts(answer);
 *     wavemeet_free_answer(answer);
 *     wavemeet_close(solver);
 *
 * Any number of threads may use one solver at once. A search that would pass its memory limit stops with an answer,
 * and no Rust panic crosses into C. As in any Rust code, the process does end if the system refuses even a small
 * allocation.
 *
 * After a parallel search, up to four pools of sleeping threads are kept for the life of the process. Do not unload
 * the shared library once one has run. Requests with "threads": 1 start no thread.
 */
#ifndef WAVEMEET_H
#define WAVEMEET_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* How a call ended. The first four are the command line's exit codes. Later releases may add more. */
typedef int wavemeet_status;
enum {
    WAVEMEET_OK = 0,            /* Done. An answer's status is "found", "approximate" or "complete". */
    WAVEMEET_UNREACHABLE = 1,   /* It is proved that there is no path. */
    WAVEMEET_BAD_REQUEST = 2,   /* The request, or a file that it names, is at fault. */
    WAVEMEET_STOPPED = 3,       /* A limit was reached, or the request was cancelled. A path may exist. */
    WAVEMEET_NULL_ARGUMENT = 4, /* A pointer that is needed is NULL. */
    WAVEMEET_SPACE_FAILED = 5,  /* A callback reported failure, or gave what it may not. */
    WAVEMEET_TOO_LARGE = 6,     /* The answer's text passes wavemeet_set_max_answer, or does not fit in memory. */
    WAVEMEET_PANIC = 7          /* A fault in wavemeet, or predecessors that do not mirror successors. */
};

/* A phrase that describes a status. It is static, and never NULL. An answer's "message" says more. */
const char *wavemeet_status_message(wavemeet_status status);

/* ---- Solvers ---- */

typedef struct wavemeet_solver wavemeet_solver;

/* Makes a solver for the built-in puzzles. It keeps the puzzles last used loaded, as `wavemeet serve` does. */
wavemeet_status wavemeet_open(wavemeet_solver **solver);

/* Frees a solver. No other call on it may be running. Its answers stay valid. NULL is ignored. */
void wavemeet_close(wavemeet_solver *solver);

/* Answers a request, which is one JSON object in UTF-8, ended by a NUL.
 *
 * Whatever the status, *answer is set to one JSON object, ended by a NUL, to be freed with wavemeet_free_answer. From
 * WAVEMEET_NULL_ARGUMENT up it is {"status":"error","message":...}, without the request's id. The solver stays usable
 * after every status. If `answer` itself is NULL, nothing is asked.
 */
wavemeet_status wavemeet_ask(wavemeet_solver *solver, const char *request, const char **answer);

/* Frees an answer, which must not have been changed. NULL is ignored. */
void wavemeet_free_answer(const char *answer);

/* Stops every request that is running on the solver, and returns without waiting for them.
 *
 * Each ends with WAVEMEET_STOPPED and the reason "cancelled", unless it finishes first. Requests that begin later are
 * not affected. It may be called from any thread or from a callback, but not from a signal handler. NULL is ignored.
 */
void wavemeet_cancel(wavemeet_solver *solver);

/* Limits the text of each later answer to so many bytes. The default is 256 MiB. NULL is ignored.
 *
 * Answers to "all" and "distances" can be far larger than the search behind them, and "max_memory" does not count
 * their text.
 */
void wavemeet_set_max_answer(wavemeet_solver *solver, size_t bytes);

/* ---- A space of your own ---- */

/* Collects the neighbours of one state. It is valid only in the callback that is given it. */
typedef struct wavemeet_sink wavemeet_sink;

/* Adds a neighbour, of at most 2^24. Repeats do no harm. A NULL sink is ignored. */
void wavemeet_emit(wavemeet_sink *sink, uint64_t state);

/* Emits each neighbour of `state`, the same ones in the same order on every call, and returns 0.
 *
 * Any other result ends the request with WAVEMEET_SPACE_FAILED, and is quoted in the answer's message. Other threads
 * may make more calls before wavemeet_ask returns.
 *
 * It is CALLED FROM SEVERAL THREADS AT ONCE, unless the request has "threads": 1. It must return: no longjmp, and no
 * C++ exception.
 */
typedef int (*wavemeet_moves)(void *context, uint64_t state, wavemeet_sink *sink);

/* Makes a solver for a space whose states are 64-bit numbers. On failure, *solver is set to NULL.
 *
 * successors    Emits the states that one move leads to.
 * predecessors  Emits the states that have this one among their successors, which allows a search from both ends.
 *               NULL if unknown. Where every move can be undone, pass `successors` again. False ones give wrong
 *               answers, or WAVEMEET_PANIC and a line on standard error.
 * bound         A number above every state, which allows bit vectors in place of hash sets. 0 if there is none.
 * context       Passed to both callbacks. It must outlive the solver.
 *
 * Requests have no "puzzle" key. They give states as numbers or decimal strings, and answers give decimal strings.
 */
wavemeet_status wavemeet_open_space(wavemeet_moves successors, wavemeet_moves predecessors, uint64_t bound,
                                    void *context, wavemeet_solver **solver);

/* ---- Moves that cost, in a space of your own ---- */

/* Like wavemeet_emit, for a move with a cost. In a space with costs, wavemeet_emit gives the cost 1.
 *
 * A cost that is negative, infinite or NaN ends the request with WAVEMEET_SPACE_FAILED, and is quoted in the message.
 * So does any cost but 1 in a space from wavemeet_open_space.
 */
void wavemeet_emit_cost(wavemeet_sink *sink, uint64_t state, double cost);

/* How costs add. */
typedef int wavemeet_costs;
enum {
    WAVEMEET_FLOAT_COSTS = 0, /* As doubles, from the start on. The search runs from the starts alone. */
    WAVEMEET_WHOLE_COSTS = 1  /* Exactly. Each must be a whole number of at most 2^53. Small ones are much faster. */
};

/* Like wavemeet_open_space, for a space whose requests go by cost. Predecessors come with the cost of their move.
 *
 * A heuristic for this space estimates the cost. An unknown `costs` gives WAVEMEET_BAD_REQUEST, and so do
 * predecessors with WAVEMEET_FLOAT_COSTS.
 */
wavemeet_status wavemeet_open_weighted_space(wavemeet_moves successors, wavemeet_moves predecessors, uint64_t bound,
                                             wavemeet_costs costs, void *context, wavemeet_solver **solver);

/* ---- Goal tests and heuristics, for a space of your own ----
 *
 * Both callbacks return 0, and any other result is a failure. That, and the rules on threads and on returning, are as
 * for wavemeet_moves. Each must give the same result for a state throughout a request.
 */

/* Sets *is_goal, which starts as 0, to any other number if `state` is a goal. */
typedef int (*wavemeet_goal_test)(void *context, uint64_t state, int *is_goal);

/* Sets *estimate, which starts as 0, to at most the number of moves from `state` to the nearest goal.
 *
 * The closer it comes, the faster the search. One that is too high may give a path that is not shortest. A fraction is
 * rounded down, and INFINITY says that no goal can be reached. A negative number or NaN is a failure.
 */
typedef int (*wavemeet_heuristic)(void *context, uint64_t state, double *estimate);

/* Flags, to be joined with |. Later releases may add more. An unknown one gives WAVEMEET_BAD_REQUEST. */
enum {
    WAVEMEET_DEEPENING = 1 /* Iterative deepening in place of A*. It needs a heuristic, and almost no memory. */
};

/* Like wavemeet_ask, with a goal test, a heuristic or both. A solver for the built-in puzzles refuses either.
 *
 * is_goal    Says which states are goals. The request must then list none. NULL if the request lists them.
 * heuristic  Guides the search by A*, unless the request's "method" is "bfs" or "bidirectional". NULL if there is none.
 * flags      0, or WAVEMEET_DEEPENING.
 * context    Passed to these two callbacks. They are not called once this function has returned.
 *
 * A question without goals, such as "census", calls neither.
 */
wavemeet_status wavemeet_ask_guided(wavemeet_solver *solver, const char *request, wavemeet_goal_test is_goal,
                                    wavemeet_heuristic heuristic, uint32_t flags, void *context, const char **answer);

#ifdef __cplusplus
}
#endif

#endif
