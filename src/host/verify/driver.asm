; The BIOS of the machine that verify runs a program in.
;
; Every interrupt and fault ends up at `trap`, and so does a routine that returns. It saves the
; registers, tells the host (machine.ts), and goes on with whatever registers the host left.
;
; driver.hex is this file assembled, so that only its editors need nasm. To renew it:
;   npx vitest run test/host/verify/driver.test.ts --update

bits 16

SIZE    equ 256
MAILBOX equ 0x9F00              ; a segment that holds SP, then SS, then a flag: 1 after a trap
DOORBELL equ 0x3F8              ; the first serial port, to which the host listens

org 0x10000 - SIZE

reset:
        cli
        cld
        mov al, 0xFF            ; no timer and no keyboard, even after an sti
        out 0x21, al
        out 0xA1, al

; Vector n reaches `trap` through segment 0xFFF0 - n, so CS tells the host which one it was.
        xor di, di
        mov es, di
        mov ax, trap - $$
        mov dx, 0xFFF0
        mov cx, 256
.vector:
        mov [es:di], ax
        mov [es:di + 2], dx
        add di, 4
        add ax, 16
        dec dx
        loop .vector

        mov ax, MAILBOX
        mov ss, ax
        mov sp, 0x100
        int 0x19                ; "ready to boot"

trap:
        pushad
        push ds
        push es
        push fs
        push gs
        push cs
        mov ax, MAILBOX
        mov ds, ax
        mov [0], sp
        mov [2], ss
        mov byte [4], 1
        mov dx, DOORBELL
        out dx, al
.wait:  cmp byte [4], 0         ; the host clears the flag when it has another call to make
        jne .wait
        lss sp, [0]
        pop ax
        pop gs
        pop fs
        pop es
        pop ds
        popad
        iret

        times SIZE - 16 - ($ - $$) db 0
        jmp 0xF000:reset        ; the processor starts here
        times SIZE - ($ - $$) db 0
