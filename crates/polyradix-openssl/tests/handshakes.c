/* TLS 1.3 handshakes between two ends in memory: handshakes CERTIFICATE KEY GROUP COUNT. It prints how many it makes in a second. */

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void require(int holds) {
    if (holds) return;
    ERR_print_errors_fp(stderr);
    exit(1);
}

static void handshake(SSL_CTX *client_context, SSL_CTX *server_context) {
    SSL *client = SSL_new(client_context), *server = SSL_new(server_context);
    BIO *near, *far;
    int is_done = 0;
    require(BIO_new_bio_pair(&near, 0, &far, 0));
    SSL_set_bio(client, near, near), SSL_set_bio(server, far, far);
    for (int flight = 0; flight < 4 && !is_done; flight++) is_done = (SSL_connect(client) == 1) & (SSL_accept(server) == 1);
    require(is_done && SSL_version(client) == TLS1_3_VERSION && ERR_peek_error() == 0);
    SSL_free(client), SSL_free(server);
}

int main(int count, char **arguments) {
    SSL_CTX *client = SSL_CTX_new(TLS_client_method()), *server = SSL_CTX_new(TLS_server_method());
    require(count == 5 && client && server);
    require(SSL_CTX_use_certificate_file(server, arguments[1], SSL_FILETYPE_PEM) == 1);
    require(SSL_CTX_use_PrivateKey_file(server, arguments[2], SSL_FILETYPE_PEM) == 1);
    require(SSL_CTX_load_verify_locations(client, arguments[1], NULL) == 1);
    require(SSL_CTX_set1_groups_list(client, arguments[3]) == 1 && SSL_CTX_set1_groups_list(server, arguments[3]) == 1);
    SSL_CTX_set_verify(client, SSL_VERIFY_PEER, NULL);
    SSL_CTX_set_num_tickets(server, 0);
    clock_t start = clock();
    for (int i = 0; i < atoi(arguments[4]); i++) handshake(client, server);
    printf("%.0f\n", atof(arguments[4]) * CLOCKS_PER_SEC / (double)(clock() - start));
    SSL_CTX_free(client), SSL_CTX_free(server);
    return 0;
}
