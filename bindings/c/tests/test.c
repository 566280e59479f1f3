/* Tests the library through its header. With the argument "serial", it runs only the tests that start no thread. */
#define _POSIX_C_SOURCE 200809L

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <wavemeet.h>

/* Spares each quote its backslash. */
#define JSON(...) #__VA_ARGS__
#define CHECK(condition) ((condition) ? (void)0 : fail(__LINE__, #condition))
#define EXPECT(solver, request, status, part) expect(__LINE__, solver, request, status, part)

static void fail(int line, const char *what) {
    fprintf(stderr, "test.c:%d: failed: %s\n", line, what);
    exit(1);
}

/* Checks a request's status, and that its answer is one object that holds `part`. */
static void expect(int line, wavemeet_solver *solver, const char *request, wavemeet_status status, const char *part) {
    const char *answer;
    wavemeet_status got = wavemeet_ask(solver, request, &answer);
    if (got != status || !strstr(answer, part) || answer[0] != '{' || answer[strlen(answer) - 1] != '}') {
        fprintf(stderr, "status %d, %s\n", got, answer);
        fail(line, part);
    }
    wavemeet_free_answer(answer);
}

static wavemeet_solver *open_built_in(void) {
    wavemeet_solver *solver;
    CHECK(wavemeet_open(&solver) == WAVEMEET_OK);
    return solver;
}

static wavemeet_solver *open_space(wavemeet_moves ahead, wavemeet_moves behind, uint64_t bound, void *context) {
    wavemeet_solver *solver;
    CHECK(wavemeet_open_space(ahead, behind, bound, context, &solver) == WAVEMEET_OK);
    return solver;
}

/* ---- Spaces ---- */

static int add_or_double(void *context, uint64_t n, wavemeet_sink *sink) {
    (void)context;
    wavemeet_emit(sink, n + 1);
    wavemeet_emit(sink, n * 2);
    return 0;
}

static int subtract_or_halve(void *context, uint64_t n, wavemeet_sink *sink) {
    (void)context;
    if (n > 0) wavemeet_emit(sink, n - 1);
    if (n % 2 == 0) wavemeet_emit(sink, n / 2);
    return 0;
}

/* A row of lamps, switched one at a time. */
struct lamps {
    int count;
    int fails_with_lit;         /* The callback fails on states with so many lamps lit, or never if it is -1. */
    atomic_long calls;
    long cancels_at;            /* It cancels `solver` in this call, or never if it is 0. */
    wavemeet_solver *solver;
};

static int switch_a_lamp(void *context, uint64_t state, wavemeet_sink *sink) {
    struct lamps *lamps = context;
    int lit = 0;
    if (++lamps->calls == lamps->cancels_at) wavemeet_cancel(lamps->solver);
    for (int lamp = 0; lamp < lamps->count; lamp++) {
        lit += state >> lamp & 1;
        wavemeet_emit(sink, state ^ UINT64_C(1) << lamp);
    }
    return lit == lamps->fails_with_lit ? -42 : 0;
}

/* ---- Tests on one thread ---- */

static const char *const LOCK = JSON({"id": 7, "puzzle": "lock", "start": "00", "goal": "09", "threads": 1});

static void each_ending_has_its_status(void) {
    wavemeet_solver *solver = open_built_in();
    EXPECT(solver, LOCK, WAVEMEET_OK, JSON("id":7,"status":"found","distance":1,"path":["00","09"]));
    EXPECT(solver, JSON({"puzzle": "lock", "start": "0", "census": true, "threads": 1}), WAVEMEET_OK, "[1,2,2,2,2,1]");
    EXPECT(solver, JSON({"puzzle": "words", "list": ["öl", "öd"], "start": "ÖL", "goal": "öd", "threads": 1}),
           WAVEMEET_OK, JSON(["öl","öd"]));
    EXPECT(solver, JSON({"puzzle": "slide", "start": "2,1/3,0", "threads": 1}), WAVEMEET_UNREACHABLE, "invariant");
    EXPECT(solver, JSON({"puzzle": "lock", "start": "00", "goal": "55", "max_depth": 3, "threads": 1}),
           WAVEMEET_STOPPED, JSON("reason":"depth"));
    EXPECT(solver, JSON({"puzzle": "chess"}), WAVEMEET_BAD_REQUEST, "chess");
    EXPECT(solver, JSON({"puzzle": "\u0000"}), WAVEMEET_BAD_REQUEST, "no puzzle");
    EXPECT(solver, "", WAVEMEET_BAD_REQUEST, "not a JSON object");
    EXPECT(solver, "{\"puzzle\": \"\xff\"}", WAVEMEET_BAD_REQUEST, "not UTF-8");
    wavemeet_close(solver);

    for (wavemeet_status status = WAVEMEET_OK; status <= WAVEMEET_PANIC; status++)
        CHECK(strcmp(wavemeet_status_message(status), "unknown status") != 0);
    CHECK(strcmp(wavemeet_status_message(WAVEMEET_PANIC + 1), "unknown status") == 0);
    CHECK(strcmp(wavemeet_status_message(-1), "unknown status") == 0);
}

static void null_is_refused_or_ignored(void) {
    wavemeet_solver *solver = open_built_in(), *other = solver;
    CHECK(wavemeet_open(NULL) == WAVEMEET_NULL_ARGUMENT);
    CHECK(wavemeet_open_space(add_or_double, NULL, 0, NULL, NULL) == WAVEMEET_NULL_ARGUMENT);
    CHECK(wavemeet_open_space(NULL, NULL, 0, NULL, &other) == WAVEMEET_NULL_ARGUMENT && other == NULL);
    CHECK(wavemeet_ask(solver, LOCK, NULL) == WAVEMEET_NULL_ARGUMENT);
    EXPECT(NULL, LOCK, WAVEMEET_NULL_ARGUMENT, "solver");
    EXPECT(solver, NULL, WAVEMEET_NULL_ARGUMENT, "request");
    wavemeet_cancel(NULL);
    wavemeet_set_max_answer(NULL, 0);
    wavemeet_emit(NULL, 0);
    wavemeet_free_answer(NULL);
    wavemeet_close(NULL);
    wavemeet_close(solver);
}

static void an_answer_outlives_its_solver(void) {
    wavemeet_solver *solver = open_built_in();
    const char *answer;
    CHECK(wavemeet_ask(solver, LOCK, &answer) == WAVEMEET_OK);
    wavemeet_close(solver);
    CHECK(strstr(answer, "found"));
    wavemeet_free_answer(answer);
}

static void a_huge_answer_is_refused(void) {
    wavemeet_solver *solver = open_built_in();
    wavemeet_set_max_answer(solver, 4096);
    EXPECT(solver, JSON({"puzzle": "lock", "start": "0000", "goal": "4444", "all": true, "limit": 1e18, "threads": 1}),
           WAVEMEET_TOO_LARGE, "4096 bytes");
    EXPECT(solver, LOCK, WAVEMEET_OK, "found");
    wavemeet_close(solver);
}

static void a_space_is_searched_one_way_or_both(void) {
    const char *both_ways = JSON({"start": 1, "goal": 100, "method": "bidirectional", "threads": 1});
    wavemeet_solver *solver = open_space(add_or_double, NULL, 0, NULL);
    EXPECT(solver, JSON({"start": 1, "goal": 10, "threads": 1}), WAVEMEET_OK, JSON(["1","2","4","5","10"]));
    EXPECT(solver, JSON({"start": 18446744073709551614, "goal": "18446744073709551615", "threads": 1}), WAVEMEET_OK,
           JSON("distance":1,));
    EXPECT(solver, both_ways, WAVEMEET_BAD_REQUEST, "no predecessors");
    EXPECT(solver, LOCK, WAVEMEET_BAD_REQUEST, "puzzle");
    wavemeet_close(solver);

    solver = open_space(add_or_double, subtract_or_halve, 0, NULL);
    EXPECT(solver, both_ways, WAVEMEET_OK, JSON(["1","2","3","6","12","24","25","50","100"]));
    wavemeet_close(solver);
}

static void a_bound_is_enforced(void) {
    wavemeet_solver *solver = open_space(add_or_double, NULL, 16, NULL);
    EXPECT(solver, JSON({"start": 1, "goal": 16, "threads": 1}), WAVEMEET_BAD_REQUEST, "bound 16");
    EXPECT(solver, JSON({"start": 1, "census": true, "threads": 1}), WAVEMEET_SPACE_FAILED, "not below the bound 16");
    EXPECT(solver, JSON({"start": 1, "goal": 4, "threads": 1}), WAVEMEET_OK, JSON("distance":2,));
    wavemeet_close(solver);
}

static int subtract_seven(void *context, uint64_t n, wavemeet_sink *sink) {
    (void)context;
    if (n >= 7) wavemeet_emit(sink, n - 7);
    return 0;
}

/* False predecessors make the engine panic, which prints a line on standard error. */
static void a_panic_is_caught(void) {
    wavemeet_solver *solver = open_space(add_or_double, subtract_seven, 0, NULL);
    EXPECT(solver, JSON({"start": 1, "goal": 100, "threads": 1}), WAVEMEET_PANIC, "do not mirror");
    EXPECT(solver, JSON({"start": 1, "sample": 1, "at": 1, "threads": 1}), WAVEMEET_OK, JSON(["2"]));
    wavemeet_close(solver);
}

static void a_callback_can_fail(void) {
    const char *request = JSON({"start": 0, "goal": 31, "count": true, "threads": 1});
    struct lamps lamps = {.count = 5, .fails_with_lit = 2};
    wavemeet_solver *solver = open_space(switch_a_lamp, switch_a_lamp, 32, &lamps);
    EXPECT(solver, request, WAVEMEET_SPACE_FAILED, "returned -42");
    lamps.fails_with_lit = -1;
    EXPECT(solver, request, WAVEMEET_OK, JSON("count":"120"));
    wavemeet_close(solver);
}

/* The search takes under 3000 calls, and the 9! paths are made with many more as the answer is written. */
static void a_long_answer_can_be_cancelled(void) {
    struct lamps lamps = {.count = 9, .fails_with_lit = -1, .cancels_at = 3000};
    lamps.solver = open_space(switch_a_lamp, NULL, 0, &lamps);
    EXPECT(lamps.solver,
           JSON({"start": 9223372036854775808, "goal": 9223372036854776319, "all": true, "limit": 1e9, "threads": 1}),
           WAVEMEET_STOPPED, JSON("reason":"cancelled","lower_bound":9));
    wavemeet_close(lamps.solver);
}

/* ---- Tests with threads ---- */

static void *cancel_once_searching(void *context) {
    struct lamps *lamps = context;
    while (lamps->calls == 0) sched_yield();
    wavemeet_cancel(lamps->solver);
    return NULL;
}

static void another_thread_can_cancel(void) {
    struct lamps lamps = {.count = 64, .fails_with_lit = -1};
    pthread_t thread;
    lamps.solver = open_space(switch_a_lamp, NULL, 0, &lamps);
    CHECK(pthread_create(&thread, NULL, cancel_once_searching, &lamps) == 0);
    EXPECT(lamps.solver, JSON({"start": 0, "census": true}), WAVEMEET_STOPPED, JSON("reason":"cancelled"));
    CHECK(pthread_join(thread, NULL) == 0);
    wavemeet_cancel(lamps.solver);
    EXPECT(lamps.solver, JSON({"start": 0, "goal": 3}), WAVEMEET_OK, JSON("distance":2,));
    wavemeet_close(lamps.solver);
}

/* An endless binary tree, whose search goes on until one of the library's threads joins in and ends it. */
struct tree {
    pthread_t asker;
    wavemeet_solver *to_cancel; /* If NULL, such a thread fails instead. */
};

static int branch(void *context, uint64_t n, wavemeet_sink *sink) {
    struct tree *tree = context;
    wavemeet_emit(sink, 2 * n);
    wavemeet_emit(sink, 2 * n + 1);
    if (pthread_equal(pthread_self(), tree->asker)) return 0;
    wavemeet_cancel(tree->to_cancel);
    return tree->to_cancel ? 0 : 5;
}

static void a_pool_thread_can_fail_or_cancel(void) {
    const char *census = JSON({"start": 1, "census": true, "threads": 3});
    struct tree tree = {.asker = pthread_self()};
    wavemeet_solver *solver = open_space(branch, NULL, 0, &tree);
    EXPECT(solver, census, WAVEMEET_SPACE_FAILED, "returned 5");
    tree.to_cancel = solver;
    EXPECT(solver, census, WAVEMEET_STOPPED, JSON("reason":"cancelled","levels":[1,2,4,8,));
    EXPECT(solver, JSON({"start": 1, "goal": 5}), WAVEMEET_OK, JSON(["1","2","5"]));
    wavemeet_close(solver);
}

static void *ask_for_hints(void *solver) {
    for (int turn = 0; turn < 5; turn++)
        EXPECT(solver, JSON({"puzzle": "lock", "start": "00", "goal": "19", "hint": true}), WAVEMEET_OK,
               JSON("next":["09","10"]));
    return NULL;
}

static void threads_share_a_solver(void) {
    wavemeet_solver *solver = open_built_in();
    pthread_t threads[3];
    for (int i = 0; i < 3; i++) CHECK(pthread_create(&threads[i], NULL, ask_for_hints, solver) == 0);
    for (int i = 0; i < 3; i++) CHECK(pthread_join(threads[i], NULL) == 0);
    wavemeet_close(solver);
}

int main(int argc, char **argv) {
    each_ending_has_its_status();
    null_is_refused_or_ignored();
    an_answer_outlives_its_solver();
    a_huge_answer_is_refused();
    a_space_is_searched_one_way_or_both();
    a_bound_is_enforced();
    a_panic_is_caught();
    a_callback_can_fail();
    a_long_answer_can_be_cancelled();
    if (argc < 2 || strcmp(argv[1], "serial") != 0) {
        another_thread_can_cancel();
        a_pool_thread_can_fail_or_cancel();
        threads_share_a_solver();
    }
    puts("ok");
    return 0;
}
