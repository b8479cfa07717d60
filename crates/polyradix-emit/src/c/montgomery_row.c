        uint32_t word = b[i];
        uint64_t u = long_sum(long_product(a[0], word), t[0], 0);
        uint32_t quotient = low_product((uint32_t)u, {{ inverse }});
        uint64_t v = long_sum(long_product(quotient, {{ modulus }}[0]), (uint32_t)u, 0);
        {{ unrolled }}for (unsigned j = 1; j != {{ words }}; j++) {
            u = long_sum(long_product(a[j], word), t[j], u >> 32);
            v = long_sum(long_product(quotient, {{ modulus }}[j]), (uint32_t)u, v >> 32);
            t[j - 1] = (uint32_t)v;
        }
